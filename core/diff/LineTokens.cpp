#include "core/diff/LineTokens.h"

#include "core/diff/OpIndex.h"
#include "core/diff/Sequence.h"
#include "core/ir/Fingerprint.h"
#include "core/ir/Syntax.h"
#include "core/support/Utf8.h"

namespace passlens::diff {
namespace {

using ir::TokenKind;

uint64_t keyOf(const ir::Document &document, const Links &links, ir::Token token, size_t offset,
               llvm::StringRef spelling) {
  if (token.kind == TokenKind::Punctuation || token.kind == TokenKind::Number)
    return ir::hashText(spelling);
  ir::RefId id = document.refAt(offset);
  if (id != ir::kNone && isOperand(document.refs[id]))
    return links.meanings[id];
  if (id != ir::kNone && document.refs[id].kind == ir::RefKind::Alias &&
      document.refs[id].target != ir::kNone)
    return document.definitions[document.refs[id].target].fingerprint;
  bool isDefinition = token.kind == TokenKind::Value || token.kind == TokenKind::Block;
  return ir::hashText(isDefinition ? spelling.take_front() : spelling);
}

/// Narrows a change in a long literal to where it starts and ends.
ir::Span narrow(llvm::StringRef line, ir::Span span, llvm::StringRef other) {
  constexpr size_t kLongLiteral = 100;
  llvm::StringRef text = span.in(line);
  if (text.size() < kLongLiteral || text == other)
    return span;
  size_t head = std::ranges::mismatch(text, other).in1 - text.begin();
  head = std::min(head, text.size() - 1);
  size_t tail = 0;
  while (head + tail + 1 < text.size() && tail < other.size() &&
         text.rbegin()[tail] == other.rbegin()[tail])
    ++tail;
  auto continues = [&](size_t at) { return at < text.size() && isContinuation(text[at]); };
  while (head > 0 && continues(head))
    --head;
  while (continues(text.size() - tail))
    --tail;
  return {span.begin + head, span.end - tail};
}

} // namespace

uint64_t LineTokens::hash() const {
  uint64_t hash = 1;
  for (uint64_t key : keys)
    hash = ir::mixHash(hash, key);
  return hash;
}

LineTokens readLineTokens(const ir::Document &document, const Links &links, uint32_t line,
                          bool withLocations) {
  LineTokens tokens;
  size_t start = document.lineSpan(line).begin;
  ir::Lexer lexer(document.line(line));
  llvm::StringRef previous;
  ir::Brackets open;
  for (ir::Token token = lexer.nextSignificant(); token.kind != TokenKind::End;
       token = lexer.nextSignificant()) {
    llvm::StringRef spelling = lexer.spelling(token);
    if (!withLocations && spelling == "loc" && previous != "=" &&
        ir::startsLocation(lexer, previous, open)) {
      lexer.next();
      lexer.skipGroup();
      continue;
    }
    tokens.spans.push_back(token.span);
    tokens.keys.push_back(
        ir::mixHash(0, keyOf(document, links, token, start + token.span.begin, spelling)));
    previous = spelling;
    open.accept(lexer.punctuation(token));
  }
  return tokens;
}

std::vector<ir::Span> changedSpans(llvm::StringRef line, const LineTokens &tokens,
                                   llvm::StringRef otherLine, const LineTokens &otherTokens) {
  std::vector<Pair> common = commonSubsequence(tokens.keys, otherTokens.keys);
  common.push_back(
      {static_cast<uint32_t>(tokens.keys.size()), static_cast<uint32_t>(otherTokens.keys.size())});
  std::vector<ir::Span> changed;
  Pair start;
  for (Pair end : common) {
    if (start.before < end.before) {
      ir::Span span{tokens.spans[start.before].begin, tokens.spans[end.before - 1].end};
      if (end.before - start.before == 1 && end.after - start.after == 1)
        span = narrow(line, span, otherTokens.spans[start.after].in(otherLine));
      changed.push_back(span);
    }
    start = {end.before + 1, end.after + 1};
  }
  return changed;
}

} // namespace passlens::diff
