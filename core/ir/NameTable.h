// What the reader tells the resolver about the names of values and blocks.
#pragma once

#include "core/ir/Chain.h"
#include "core/ir/Characters.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Endian.h"

#include <bit>

namespace passlens::ir {

/// Numbers the names densely, while their text is still in the cache.
class NameTable {
public:
  struct Name {
    uint32_t id;
    /// The offset after it, before any `#1`.
    uint32_t end;
  };

  /// `%N` below `numbered` is its own number.
  NameTable(llvm::StringRef text, uint32_t numbered)
      : text(text), numbered(numbered), count(numbered) {}

  /// The name whose `%` or `^` stands at `offset`.
  [[gnu::always_inline]] Name read(size_t offset) {
    uint64_t word = wordAt(offset);
    // Most are numbers, and all their digits are taken at once.
    constexpr uint64_t kOnes = 0x0101010101010101;
    uint64_t digits = (word >> 8) ^ (kOnes * '0');
    int bits = std::countr_zero((digits | (digits + kOnes * 0x76)) & (kOnes << 7)) - 7;
    if (bits > 0 && bits < 56 && (word & 0xFF) == '%' && (bits == 8 || (digits & 0xFF) != 0) &&
        !isWordCharacter(static_cast<char>(word >> 8 >> bits))) {
      digits <<= 64 - bits;
      digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
      digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFF;
      auto number = static_cast<uint32_t>(digits * 10000 + (digits >> 32));
      if (number < numbered)
        return {number, static_cast<uint32_t>(offset + 1 + bits / 8)};
    }
    size_t end = endOfName(text, offset + 1);
    if (end - offset > sizeof(word))
      return {add(text.slice(offset, end)), static_cast<uint32_t>(end)};
    word <<= 64 - 8 * (end - offset);
    Recent &recent = recents[word * 0x9E3779B97F4A7C15 >> 56];
    if (recent.word != word)
      recent = {word, add(text.slice(offset, end))};
    return {recent.id, static_cast<uint32_t>(end)};
  }

  uint32_t size() const { return count; }

  struct Declaration {
    uint32_t name = 0;
    /// The next value of its region.
    uint32_t next = kNone;
  };
  /// By ValueId, for results and block arguments.
  std::vector<Declaration> declarations;
  /// The first of those at the top level, and then by RegionId plus 1.
  std::vector<uint32_t> firstDeclared{kNone};

private:
  struct Recent {
    uint64_t word = 0;
    uint32_t id = 0;
  };

  uint64_t wordAt(size_t offset) const {
    if (offset + sizeof(uint64_t) <= text.size()) [[likely]]
      return llvm::support::endian::read64le(text.data() + offset);
    std::array<char, sizeof(uint64_t)> padded{};
    llvm::copy(text.substr(offset, padded.size()), padded.begin());
    return llvm::support::endian::read64le(padded.data());
  }

  [[gnu::noinline]] uint32_t add(llvm::StringRef name) {
    auto [entry, isNew] = ids.try_emplace(name, count);
    count += isNew ? 1 : 0;
    return entry->second;
  }

  llvm::StringRef text;
  uint32_t numbered;
  uint32_t count;
  llvm::DenseMap<llvm::StringRef, uint32_t> ids;
  /// Short names, such as `%arg0`, by a hash of their bytes.
  std::array<Recent, 256> recents;
};

} // namespace passlens::ir
