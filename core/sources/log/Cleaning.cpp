#include "core/sources/log/Cleaning.h"

#include "core/sources/log/Lines.h"

#include "llvm/ADT/StringExtras.h"

#include <array>

namespace passlens::logs {
namespace {

using llvm::StringRef;

/// Removes a run of what `belongs` from both, if both start with one.
template <typename Predicate>
bool takeRuns(StringRef &line, StringRef &prefix, Predicate belongs) {
  if (line.empty() || !belongs(line.front()))
    return false;
  line = line.drop_while(belongs);
  prefix = prefix.drop_while(belongs);
  return true;
}

/// `line` without a start of the same shape as `prefix`, if it has one.
std::optional<StringRef> afterPrefix(StringRef line, StringRef prefix, bool isStamp) {
  auto isDigit = [](char c) { return llvm::isDigit(c); };
  auto isLetter = [](char c) { return llvm::isAlpha(c); };
  if (line.consume_front(prefix))
    return line;
  while (!prefix.empty()) {
    // Numbers are padded with spaces, and editors trim the space after an empty line's prefix.
    StringRef unpadded = prefix.drop_front(indentOf(prefix));
    if (unpadded.empty() && line.empty())
      break;
    if (!unpadded.empty() && isDigit(unpadded.front())) {
      line = line.drop_front(indentOf(line));
      prefix = unpadded;
      if (!takeRuns(line, prefix, isDigit))
        return std::nullopt;
    } else if (isStamp && isLetter(prefix.front())) {
      if (!takeRuns(line, prefix, isLetter))
        return std::nullopt;
    } else if (line.starts_with(prefix.front())) {
      line = line.drop_front();
      prefix = prefix.drop_front();
    } else {
      return std::nullopt;
    }
  }
  return line;
}

bool hasDigit(StringRef text) { return llvm::any_of(text, llvm::isDigit); }

constexpr std::array<std::pair<llvm::StringLiteral, char>, 8> kEntities{{{"&lt;", '<'},
                                                                         {"&gt;", '>'},
                                                                         {"&amp;", '&'},
                                                                         {"&quot;", '"'},
                                                                         {"&#34;", '"'},
                                                                         {"&#39;", '\''},
                                                                         {"&#x27;", '\''},
                                                                         {"&nbsp;", ' '}}};

/// Removes an entity from the start of `text`, and gives its character.
std::optional<char> takeEntity(StringRef &text) {
  for (auto [entity, character] : kEntities)
    if (text.consume_front(entity))
      return character;
  return std::nullopt;
}

} // namespace

bool isHtmlEscaped(StringRef text) {
  bool isInString = false;
  for (text = text.take_front(text.find('<')); text.contains('&');) {
    size_t at = text.find('&');
    isInString ^= text.take_front(at).count('"') % 2 == 1;
    if (StringRef rest = text.substr(at); !isInString && takeEntity(rest))
      return true;
    text = text.substr(at + 1);
  }
  return false;
}

std::string withoutHtmlEscapes(StringRef text) {
  std::string plain;
  while (!text.empty()) {
    if (std::optional<char> character = text.front() == '&' ? takeEntity(text) : std::nullopt) {
      plain += *character;
    } else {
      plain += text.front();
      text = text.drop_front();
    }
  }
  return plain;
}

bool isDoubleSpaced(StringRef body) {
  auto takeIsBlank = [&] { return takeLine(body).rtrim('\r').empty(); };
  if (!(body.starts_with('\n') || body.starts_with("\r\n")) || !takeIsBlank() || takeIsBlank())
    return false;
  for (int pair = 0; pair < 2; ++pair, takeLine(body))
    if (!takeIsBlank())
      return false;
  return true;
}

std::string withoutColours(StringRef text) {
  std::string plain;
  while (!text.empty()) {
    auto [before, after] = text.split(kEscape);
    plain += before;
    if (after.starts_with(']')) {
      // A title or a link runs to a bell or to the next escape.
      text = after.substr(after.find_first_of("\a\x1B"));
      text.consume_front("\a");
      continue;
    }
    // ECMA-48: `[`, parameters and a final byte; or intermediate bytes and a final byte.
    char lastInside = after.consume_front("[") ? '?' : '/';
    text = after.drop_while([&](char c) { return c >= ' ' && c <= lastInside; });
    if (!text.empty() && llvm::isPrint(text.front()))
      text = text.drop_front();
  }
  return plain;
}

std::string withoutNoBreakSpaces(StringRef text) {
  return llvm::join(llvm::to_vector(llvm::split(text, kNoBreakSpace)), " ");
}

bool linesHavePrefix(StringRef text, StringRef prefix) {
  int lines = 0, matches = 0;
  bool isStamp = hasDigit(prefix);
  forEachCleanLine(text.take_front(4096), "", [&](StringRef line) {
    if (!line.empty() && ++lines <= 3)
      matches += afterPrefix(line, prefix, isStamp).has_value();
  });
  return matches * 2 > std::min(lines, 3);
}

void forEachCleanLine(StringRef text, StringRef prefix, llvm::function_ref<void(StringRef)> visit) {
  bool isStamp = hasDigit(prefix);
  std::string plain;
  while (!text.empty()) {
    StringRef lines = takeLine(text).rtrim('\r');
    if (lines.contains(kEscape))
      lines = plain = withoutColours(lines);
    do {
      StringRef line;
      std::tie(line, lines) = lines.split('\r');
      line.consume_front(kByteOrderMark);
      visit(afterPrefix(line, prefix, isStamp).value_or(line));
    } while (!lines.empty());
  }
}

} // namespace passlens::logs
