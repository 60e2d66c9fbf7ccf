#include "core/ir/Names.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::ir {
namespace {

/// Visits `@a` and then `@a::@b` of `@a::@b`, each with its last name.
void forEachPrefix(llvm::StringRef path,
                   llvm::function_ref<void(llvm::StringRef prefix, llvm::StringRef last)> visit) {
  Lexer lexer(path);
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next())
    if (token.kind == TokenKind::Symbol)
      visit(path.take_front(token.span.end), lexer.spelling(token));
}

uint32_t definingLine(const Document &document, const Name &name) {
  switch (name.kind) {
  case RefKind::Successor:
    return document.blocks[name.target].firstLine;
  case RefKind::Alias:
    return document.definitions[name.target].firstLine;
  case RefKind::Symbol:
    return document.ops[name.target].firstLine;
  default:
    return document.lineAt(document.refs[document.values[name.target].definition].text.begin);
  }
}

} // namespace

std::optional<Name> findName(const Document &document, const SymbolTable &symbols, uint32_t line,
                             llvm::StringRef token) {
  if (line >= document.lineCount())
    return std::nullopt;
  std::optional<Name> found;
  auto offer = [&](RefKind kind, uint32_t target, llvm::StringRef spelling, uint32_t element = 0) {
    if (found || target == kNone || (!token.empty() && token != spelling))
      return;
    found = Name{kind, target, element, spelling.str()};
    found->line = definingLine(document, *found);
  };
  auto startingHere = [&](const auto &table) {
    auto entry = llvm::partition_point(table, [&](const auto &e) { return e.firstLine < line; });
    return entry != table.end() && entry->firstLine == line ? entry - table.begin() : kNone;
  };

  if (DefinitionId alias = startingHere(document.definitions); alias != kNone)
    offer(RefKind::Alias, alias, document.definitions[alias].name);
  if (BlockId block = startingHere(document.blocks);
      block != kNone && !document.blocks[block].label.empty())
    offer(RefKind::Successor, block, document.blocks[block].label);
  if (OpId op = startingHere(document.ops); op != kNone && !document.ops[op].symbol.empty())
    if (llvm::StringRef symbol = document.ops[op].symbol;
        token.empty() || symbolName(token) == symbol)
      offer(RefKind::Symbol, op, token.empty() ? "@" + symbol.str() : token);

  for (const Ref &ref : document.refsIn(document.lineSpan(line))) {
    llvm::StringRef text = document.text(ref.text);
    if (ref.kind == RefKind::Symbol)
      forEachPrefix(text, [&](llvm::StringRef prefix, llvm::StringRef last) {
        offer(RefKind::Symbol, symbols.lookUp(prefix, ref.op), last);
      });
    else if (ref.kind == RefKind::ValueDefinition)
      offer(RefKind::ValueUse, ref.target, text);
    else
      offer(ref.kind, ref.target, text, ref.kind == RefKind::ValueUse ? ref.element : 0);
  }
  return found;
}

std::vector<uint32_t> linesUsing(const Document &document, const SymbolTable &symbols,
                                 const Name &name) {
  std::vector<uint32_t> lines;
  for (const Ref &ref : document.refs) {
    if (ref.kind != name.kind || (ref.kind == RefKind::Symbol && ref.op == name.target))
      continue;
    bool uses = ref.target == name.target;
    if (ref.kind == RefKind::Symbol)
      forEachPrefix(document.text(ref.text), [&](llvm::StringRef prefix, llvm::StringRef last) {
        uses |= symbolName(last) == document.ops[name.target].symbol &&
                symbols.lookUp(prefix, ref.op) == name.target;
      });
    if (uses)
      lines.push_back(document.lineAt(ref.text.begin));
  }
  lines.erase(llvm::unique(lines), lines.end());
  return lines;
}

} // namespace passlens::ir
