#include "core/sources/rebuild/Distincts.h"

#include "core/ir/Characters.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/xxhash.h"

#include <deque>

namespace passlens::logs {
namespace {

using llvm::StringRef;

/// Visits each number, with the text after it.
void forEachDistinct(StringRef text, llvm::function_ref<void(StringRef, StringRef)> visit) {
  for (size_t at = text.find_first_of("\"["); at < text.size();
       at = text.find_first_of("\"[", at)) {
    if (text[at++] == '"') {
      at = ir::endOfString(text, at);
    } else if (text.take_front(at).ends_with(ir::kDistinctOpening)) {
      size_t end = ir::endOfDigits(text, at);
      visit(text.slice(at, end), text.substr(end));
    }
  }
}

/// What tells the attribute around a number from most others, however its parts are spelled: the
/// strings in the rest of it, and how many fields that has.
uint64_t likenessOf(StringRef rest) {
  constexpr size_t kLookedAt = 4096;
  rest = rest.take_front(kLookedAt);
  std::string marks;
  for (size_t at = 0, depth = 1; at < rest.size() && depth > 0; ++at) {
    char c = rest[at];
    if (c == '"') {
      StringRef string = ir::leadingString(rest.substr(at));
      marks += depth == 1 ? string : "";
      at += string.size() - 1;
    } else if (c == '=' && depth == 1) {
      marks += c;
    }
    depth += llvm::is_contained("<{(", c) - llvm::is_contained(">})", c);
  }
  return llvm::xxh3_64bits(marks) >> 1;
}

} // namespace

std::string renumberDistincts(StringRef dump, StringRef old) {
  llvm::DenseSet<StringRef> seen;
  llvm::DenseMap<uint64_t, std::deque<StringRef>> unclaimed;
  forEachDistinct(old, [&](StringRef number, StringRef rest) {
    if (seen.insert(number).second)
      unclaimed[likenessOf(rest)].push_back(number);
  });

  constexpr uint64_t kFirstNew = 1'000'000'000;
  uint64_t nextNew = kFirstNew + llvm::xxh3_64bits(dump) % kFirstNew;
  llvm::DenseMap<StringRef, std::string> numbers;
  std::string out;
  const char *copied = dump.begin();
  forEachDistinct(dump, [&](StringRef number, StringRef rest) {
    auto [entry, isNew] = numbers.try_emplace(number);
    if (isNew) {
      std::deque<StringRef> &likes = unclaimed[likenessOf(rest)];
      entry->second = likes.empty() ? std::to_string(nextNew++) : likes.front().str();
      if (!likes.empty())
        likes.pop_front();
    }
    out.append(copied, number.begin()).append(entry->second);
    copied = number.end();
  });
  return out.append(copied, dump.end());
}

} // namespace passlens::logs
