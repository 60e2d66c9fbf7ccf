#include "core/sources/log/Header.h"

#include "core/sources/log/Cleaning.h"
#include "core/sources/log/Dump.h"
#include "core/sources/log/Lines.h"

#include "llvm/ADT/Twine.h"

namespace passlens::logs {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral kWords = "IR Dump ", kClosing = "//----- //";
/// What people frame a header with when they write it themselves.
constexpr llvm::StringLiteral kDecoration = "/-=* ";
constexpr size_t kMaxPrefix = 1024, kMaxHeader = 1 << 16;

/// Looks for the `R`, which is rare in IR and absent from hex constants.
size_t findWords(StringRef text, size_t from) {
  for (size_t at = text.find('R', from + 1); at != StringRef::npos; at = text.find('R', at + 1))
    if (text.substr(at - 1).starts_with(kWords) || text.substr(at - 1).starts_with("IR\u00A0Dump"))
      return at - 1;
  return StringRef::npos;
}

/// Removes ` ('func.func' operation: @main)` from the end of `rest`.
void takeScope(StringRef &rest, Header &header) {
  constexpr llvm::StringLiteral kOperation = "' operation";
  size_t end = rest.ends_with(')') ? rest.find(kOperation) : StringRef::npos;
  size_t start = end == StringRef::npos ? end : rest.take_front(end).rfind(" ('");
  if (start == StringRef::npos)
    return;
  header.scopeOp = rest.slice(start + 3, end);
  if (StringRef symbol = rest.substr(end + kOperation.size()); symbol.consume_front(": @"))
    header.scopeSymbol = symbol.drop_back();
  rest = rest.take_front(start);
}

/// `NAME`, `NAME (ARG)` or `NAME: ARG{OPTIONS}`, with ` Failed` after NAME.
void readPass(StringRef rest, Header &header) {
  if (rest.contains(": ") || rest.ends_with(':')) {
    auto [name, pipeline] = rest.split(": ");
    auto [argument, options] = pipeline.split('{');
    options.consume_back("}");
    rest = name.rtrim(':');
    header.argument = argument.trim();
    header.options = options.trim();
  } else if (size_t open = rest.ends_with(')') ? rest.rfind(" (") : StringRef::npos;
             open != StringRef::npos) {
    header.argument = rest.substr(open + 2).drop_back();
    rest = rest.take_front(open);
  }
  if (rest.consume_back(" Failed"))
    header.moment = Moment::Failed;
  header.name = rest.trim();
}

/// LLVM's headers have stars only.
bool isHandmadeOpening(StringRef lead) {
  return !lead.starts_with(' ') && lead.ltrim(kDecoration).empty() &&
         (lead.contains("//") || lead.contains("--"));
}

} // namespace

std::string plainHeader(StringRef line) {
  std::string plain =
      withoutNoBreakSpaces(withoutColours(line.drop_back(irAfterHeader(line).size())));
  return isHtmlEscaped(plain) ? withoutHtmlEscapes(plain) : plain;
}

StringRef irAfterHeader(StringRef line) {
  StringRef rest = line.split(kClosing).second.ltrim(' ');
  return startsDump(rest) || !definedAlias(rest).empty() ? rest : StringRef();
}

std::optional<Header> parseHeader(StringRef line) {
  size_t words = findWords(line, 0);
  if (words == StringRef::npos)
    return std::nullopt;
  StringRef lead = line.take_front(words), rest = line.substr(words + kWords.size()).rtrim();
  Header header;
  bool stars = lead.consume_back("// *** ");
  StringRef owner;
  bool isHandmade = !stars && !lead.contains("// -----// ");
  if (isHandmade && !isHandmadeOpening(std::exchange(lead, {})))
    return std::nullopt;
  if (!stars && !isHandmade)
    std::tie(lead, owner) = lead.rsplit("// -----// ");
  lead.consume_front(kByteOrderMark);
  header.prefix = lead;
  // Tests of MLIR quote headers in comments, and IR can hold them in strings.
  if (lead.ltrim().starts_with("//") || lead.count('"') % 2)
    return std::nullopt;

  if (rest.consume_front("Before"))
    header.moment = Moment::Before;
  else if (!rest.consume_front("After") || rest.starts_with(" Pattern Application"))
    return std::nullopt;
  rest = rest.take_front(rest.rfind(kClosing)).rtrim();
  if (isHandmade)
    rest = rest.rtrim(kDecoration);
  takeScope(rest, header);
  if (stars)
    rest.consume_back("***");
  if (owner.empty()) {
    readPass(rest.trim(), header);
  } else {
    header.moment = Moment::Inside;
    header.name = rest.ltrim(':').trim();
  }
  return header;
}

StringRef findHeaderLine(StringRef text) {
  return findHeaderLine(text,
                        [](StringRef line) { return parseHeader(plainHeader(line)).has_value(); });
}

StringRef findHeaderLine(StringRef text, llvm::function_ref<bool(StringRef)> isHeader) {
  auto endsLine = [](char c) { return c == '\n' || c == '\r'; };
  for (size_t at = findWords(text, 0); at != StringRef::npos; at = findWords(text, at)) {
    size_t start = at;
    while (start && at - start < kMaxPrefix && !endsLine(text[start - 1]))
      --start;
    StringRef line = firstLine(text.substr(start, kMaxHeader));
    line = line.take_front(line.find('\r'));
    if (at - start < kMaxPrefix && isHeader(line))
      return line;
    at = start + line.size();
  }
  return {};
}

bool hasQuotedHeader(StringRef text) {
  return text.contains((kClosing + "\\n").str()) ||
         (text.contains("// *** IR Dump ") && text.contains(" ***\\n"));
}

bool hasLlvmHeader(StringRef text) {
  for (size_t at = findWords(text, 0); at != StringRef::npos; at = findWords(text, at + 1))
    if (StringRef lead = text.take_front(at); lead.consume_back("*** ")) {
      lead = lead.take_back(kMaxPrefix);
      if (!lead.substr(lead.rfind('\n') + 1).contains("//"))
        return true;
    }
  return false;
}

} // namespace passlens::logs
