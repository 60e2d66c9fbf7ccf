#include "core/ir/Folding.h"

#include "core/support/Utf8.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace passlens::ir {
namespace {

constexpr size_t kLongestLiteral = 600;
constexpr size_t kKeptOfLiteral = 24;
constexpr size_t kLongestLine = 4000;

std::string describeSize(size_t bytes) {
  if (bytes < 1000)
    return llvm::formatv("{0} bytes", bytes);
  return bytes < 1000000 ? llvm::formatv("{0:F1} kB", bytes / 1e3).str()
                         : llvm::formatv("{0:F1} MB", bytes / 1e6).str();
}

/// The middles of the long strings and lists of elements.
std::vector<Span> findLongLiterals(llvm::StringRef line) {
  std::vector<Span> middles;
  Lexer lexer(line);
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
    Span literal = token.span;
    if (llvm::is_contained({"dense", "sparse", "array"}, lexer.spelling(token)) &&
        line.substr(token.span.end).starts_with("<")) {
      lexer.next();
      lexer.skipGroup();
      literal.end = lexer.offset();
    } else if (token.kind != TokenKind::String) {
      continue;
    }
    if (literal.size() > kLongestLiteral)
      middles.push_back({literal.begin + 2 * kKeptOfLiteral, literal.end - kKeptOfLiteral / 2});
  }
  return middles;
}

/// Splits each part to hide around the first mark that starts in it.
std::vector<Span> spareMarks(llvm::ArrayRef<Span> parts, llvm::ArrayRef<Span> marks) {
  std::vector<Span> hidden;
  for (Span part : parts) {
    const Span *mark = llvm::partition_point(marks, [&](Span m) { return m.begin < part.begin; });
    if (mark != marks.end() && mark->begin < part.end) {
      if (mark->begin > part.begin + 2 * kKeptOfLiteral)
        hidden.push_back({part.begin, mark->begin - kKeptOfLiteral / 2});
      part.begin = mark->begin + kKeptOfLiteral;
    }
    if (part.end > part.begin + kKeptOfLiteral)
      hidden.push_back(part);
  }
  return hidden;
}

std::string hide(llvm::StringRef line, llvm::ArrayRef<Span> parts, std::vector<Span> &marks) {
  auto toCharacterStart = [&](size_t offset) {
    for (int step = 0; step < 3 && isContinuation(line[offset]); ++step)
      --offset;
    return offset;
  };
  std::string result;
  std::vector<std::pair<Span, Span>> replacements;
  size_t copied = 0;
  for (Span part : spareMarks(parts, marks)) {
    part = {toCharacterStart(part.begin), toCharacterStart(part.end)};
    result += line.slice(copied, part.begin);
    size_t begin = result.size();
    result += "…" + describeSize(part.size()) + "…";
    replacements.emplace_back(part, Span{begin, result.size()});
    copied = part.end;
  }
  result += line.substr(copied);

  auto move = [&](size_t offset, bool isEnd) {
    auto next = llvm::partition_point(
        replacements, [&](const auto &entry) { return entry.first.begin < offset; });
    if (next == replacements.begin())
      return offset;
    auto [from, to] = *std::prev(next);
    if (offset >= from.end)
      return to.end + offset - from.end;
    return isEnd ? to.end : to.begin;
  };
  std::vector<Span> moved;
  for (Span mark : marks) {
    mark = {move(mark.begin, false), move(mark.end, true)};
    if (!moved.empty() && mark.begin <= moved.back().end)
      moved.back().end = mark.end;
    else
      moved.push_back(mark);
  }
  marks = std::move(moved);
  return result;
}

} // namespace

bool isShortLine(llvm::StringRef line) { return line.size() <= kLongestLiteral; }

std::string foldLine(llvm::StringRef line, std::vector<Span> &marks) {
  if (isShortLine(line))
    return line.str();
  std::string folded = hide(line, findLongLiterals(line), marks);
  if (folded.size() <= kLongestLine)
    return folded;
  return hide(folded, Span{kLongestLine * 3 / 4, folded.size() - kLongestLine / 8}, marks);
}

std::string foldLine(llvm::StringRef line) {
  std::vector<Span> marks;
  return foldLine(line, marks);
}

} // namespace passlens::ir
