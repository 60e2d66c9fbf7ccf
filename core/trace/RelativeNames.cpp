#include "core/trace/RelativeNames.h"

#include "core/worker/Bytes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LEB128.h"

#include <array>
#include <charconv>
#include <cstring>
#include <utility>

namespace passlens {
namespace {

using llvm::StringRef;

/// A marker is followed by `escaped`, or by a counter's byte and a distance from that counter.
constexpr char marker = '\1';
constexpr uint8_t escaped = 0xFF, setsCounter = 1;
constexpr size_t maxDigits = 9;
using Counters = std::array<uint32_t, 128>;

/// What the printer counts separately: `%7`, `%cst_7`, `^bb7` and `#loc7`.
enum Family : uint8_t { Value, Suffix, Block, Location, None };
/// Each family has a counter for each depth, since a region is numbered after the one around it.
constexpr unsigned depths = 16;
/// A name that lies farther from its definition is mostly a constant's, and repeats as it is.
constexpr int64_t maxDistance = 40;

enum class Byte : uint8_t { Other, InName, Landmark };
constexpr auto kinds = [] {
  std::array<Byte, 256> table{};
  for (unsigned char letter :
       std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"))
    table[letter] = Byte::InName;
  for (unsigned char sign : {'%', '^', '#', '\n', marker})
    table[sign] = Byte::Landmark;
  return table;
}();

Family familyOf(StringRef stem) {
  if (stem.front() == '%')
    return stem.size() == 1 ? Value : stem.back() == '_' ? Suffix : None;
  return stem == "^bb" ? Block : stem == "#loc" ? Location : None;
}

class Encoder {
public:
  Encoder(StringRef text, std::string &out) : text(text), out(out), copied(text.begin()) {}

  void encode() {
    for (const char *at = startLine(text.begin()); at != text.end();) {
      if (kinds[static_cast<uint8_t>(*at)] != Byte::Landmark) {
        ++at;
      } else if (*at == '\n') {
        at = startLine(at + 1);
      } else if (*at == marker) {
        copyUpTo(++at);
        out += static_cast<char>(escaped);
      } else {
        at = visitName(at);
      }
    }
    copyUpTo(text.end());
  }

private:
  const char *startLine(const char *line) {
    for (firstWord = line; firstWord != text.end() && *firstWord == ' ';)
      ++firstWord;
    isLabel = firstWord != text.end() && *firstWord == '^';
    depth = std::min<size_t>((firstWord - line) / 2 + isLabel, depths - 1);
    return firstWord;
  }

  const char *visitName(const char *sigil) {
    const char *end = sigil + 1;
    while (end != text.end() && kinds[static_cast<uint8_t>(*end)] == Byte::InName)
      ++end;
    const char *digits = end;
    while (llvm::isDigit(digits[-1]))
      --digits;
    size_t length = end - digits;
    Family family = familyOf(StringRef(sigil, digits - sigil));
    if (family == None || !length || length > maxDigits || (length > 1 && *digits == '0'))
      return end;
    uint32_t number = 0;
    std::from_chars(digits, end, number);

    unsigned outermost = family * depths, own = outermost + (family == Location ? 0 : depth);
    bool defines = sigil == firstWord || isLabel || family == Location;
    for (unsigned counter = own + 1; counter-- > outermost;) {
      int64_t distance = int64_t{number} - counters[counter];
      // Only a block can be named before it is defined.
      if (!defines && (distance < -maxDistance || distance > (family == Block ? maxDistance : 0)))
        continue;
      copyUpTo(digits);
      copied = end;
      std::array<uint8_t, 8> code{marker, static_cast<uint8_t>(2 * counter + defines)};
      out.append(reinterpret_cast<char *>(code.data()),
                 2 + llvm::encodeSLEB128(distance, &code[2]));
      if (defines)
        counters[counter] = number;
      break;
    }
    return end;
  }

  void copyUpTo(const char *end) {
    out.append(copied, end - copied);
    copied = end;
  }

  StringRef text;
  std::string &out;
  const char *copied, *firstWord = nullptr;
  unsigned depth = 0;
  bool isLabel = false;
  Counters counters{};
};

} // namespace

void makeNamesRelative(StringRef text, std::string &appendTo) { Encoder(text, appendTo).encode(); }

bool restoreNames(StringRef stored, std::string &appendTo) {
  // Appending piece by piece would take longer than all the rest.
  constexpr size_t room = 10;
  std::array<char, 16 << 10> buffer;
  char *out = buffer.data();
  Counters counters{};
  for (const char *at = stored.begin(); at != stored.end();) {
    if (static_cast<size_t>(buffer.data() + buffer.size() - out) < room)
      appendTo.append(buffer.data(), std::exchange(out, buffer.data()) - buffer.data());
    if (*at != marker) {
      size_t plain = std::min<size_t>(stored.end() - at, buffer.data() + buffer.size() - out);
      if (const void *next = std::memchr(at, marker, plain))
        plain = static_cast<const char *>(next) - at;
      out = std::copy_n(at, plain, out);
      at += plain;
      continue;
    }
    if (++at == stored.end())
      return false;
    auto code = static_cast<uint8_t>(*at++);
    if (code == escaped) {
      *out++ = marker;
      continue;
    }
    unsigned length = 0;
    const char *error = nullptr;
    StringRef bytes = stored.substr(at - stored.begin(), longestNumber);
    int64_t distance = llvm::decodeSLEB128(bytes.bytes_begin(), &length, bytes.bytes_end(), &error);
    if (error)
      return false;
    at += length;
    uint32_t number = counters[code / 2] + static_cast<uint32_t>(distance);
    if (code & setsCounter)
      counters[code / 2] = number;
    out = std::to_chars(out, out + room, number).ptr;
  }
  appendTo.append(buffer.data(), out - buffer.data());
  return true;
}

} // namespace passlens
