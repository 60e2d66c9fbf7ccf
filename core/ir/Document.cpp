#include "core/ir/Document.h"

#include "core/ir/Fingerprint.h"
#include "core/ir/Reader.h"
#include "core/ir/Tables.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::ir {

Document::Document(std::string source) : contents(std::move(source)) {
  constexpr size_t kMostBytes = UINT32_MAX - 255;
  if (contents.size() > kMostBytes) {
    uint64_t rest = hashText(llvm::StringRef(contents).drop_front(kMostBytes));
    contents.resize(kMostBytes);
    contents += "\npasslens.beyond_4_GiB " + llvm::utohexstr(rest) + "\n";
  }
  constexpr llvm::StringLiteral kByteOrderMark = "\xEF\xBB\xBF";
  llvm::StringRef all = contents;
  size_t start = all.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  lineStarts.reserve(std::min<size_t>(all.size() / 32, 1 << 18));
  for (; start < all.size(); start = std::min(all.find('\n', start), all.size()) + 1)
    lineStarts.push_back(start);
  lineStarts.push_back(all.size());
}

DocumentPtr Document::read(std::string text, llvm::ArrayRef<Unit> skipped) {
  std::shared_ptr<Document> document(new Document(std::move(text)));

  size_t lines = document->lineCount();
  for (const Unit &unit : skipped)
    lines -= std::min<size_t>(lines, unit.lineCount);
  lines = std::min(lines, document->text().size() / 16);
  reserveTable(document->ops, lines + skipped.size());
  reserveTable(document->refs, lines * 5);
  NameTable names(document->text(), lines);
  document->values.reserve(lines);
  names.declarations.reserve(lines);
  readStructure(*document, skipped, names);
  resolveNames(*document, names);
  return document;
}

uint32_t Document::lineAt(size_t offset) const {
  auto starts = llvm::ArrayRef(lineStarts).drop_back();
  return std::max<ptrdiff_t>(llvm::upper_bound(starts, offset) - starts.begin() - 1, 0);
}

OpId Document::opAtLine(uint32_t index) const {
  if (index >= lineCount())
    return kNone;
  size_t offset = lineSpan(index).end - line(index).ltrim().size();
  auto after = llvm::partition_point(ops, [&](const Op &op) { return op.text.begin <= offset; });
  OpId op = after == ops.begin() ? kNone : after - ops.begin() - 1;
  while (op != kNone && !ops[op].text.contains(offset))
    op = ops[op].parent;
  return op;
}

RefId Document::refAt(size_t offset) const {
  auto ref = llvm::partition_point(refs, [&](const Ref &ref) { return ref.text.end <= offset; });
  return ref != refs.end() && ref->text.contains(offset) ? ref - refs.begin() : kNone;
}

llvm::ArrayRef<Ref> Document::refsIn(Span span) const {
  auto before = [&](size_t offset) {
    return llvm::partition_point(refs, [&](const Ref &ref) { return ref.text.begin < offset; }) -
           refs.begin();
  };
  return llvm::ArrayRef(refs).take_front(before(span.end)).drop_front(before(span.begin));
}

std::vector<Span> Document::ownText(OpId op) const {
  std::vector<Span> pieces;
  size_t begin = ops[op].text.begin;
  for (RegionId region : regionsOf(op)) {
    Span body = regions[region].text;
    pieces.push_back({begin, body.begin + 1});
    begin = contents[body.end - 1] == '}' ? body.end - 1 : body.end;
  }
  pieces.push_back({begin, ops[op].text.end});
  return pieces;
}

llvm::StringRef Document::argumentType(ValueId value) const {
  const Ref &definition = refs[values[value].definition];
  size_t limit =
      definition.op != kNone ? ops[definition.op].text.end : blocks[definition.block].header.end;
  Lexer lexer(text().take_front(limit), definition.text.end);
  if (values[value].kind == ValueKind::Result || lexer.punctuation(lexer.nextSignificant()) != ':')
    return {};
  size_t begin = lexer.peek().span.begin;
  Span type{begin, begin};
  Brackets brackets;
  for (Token token = lexer.nextSignificant();; token = lexer.nextSignificant()) {
    llvm::StringRef spelling = lexer.spelling(token);
    bool outside = brackets.depth() == 0;
    if (token.kind == TokenKind::End || token.kind == TokenKind::Value ||
        (outside && llvm::is_contained({",", ")", "{", "loc"}, spelling)))
      return text(type);
    brackets.accept(lexer.punctuation(token));
    type.end = token.span.end;
  }
}

OpId Document::ownerOf(ValueId value) const {
  const Ref &definition = refs[values[value].definition];
  return definition.op != kNone ? definition.op : parentOf(definition.block);
}

} // namespace passlens::ir
