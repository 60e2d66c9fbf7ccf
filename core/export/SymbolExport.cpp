#include "core/export/SymbolExport.h"

#include "core/ir/SymbolTable.h"

namespace passlens {
namespace {

/// The top-level ops of that name and the aliases; or, if there are no such ops, everything.
llvm::Expected<std::string> readTextAround(const Snapshot &snapshot, llvm::StringRef symbol) {
  symbol.consume_front("@");
  auto isWanted = [&](const Snapshot::UnitPtr &unit) {
    return unit->kind == UnitKind::Op && !symbol.empty() && ir::isSameSymbol(unit->symbol, symbol);
  };
  if (llvm::none_of(snapshot.units(), isWanted))
    return snapshot.text(Literals::Full);
  std::string text;
  for (const Snapshot::UnitPtr &unit : snapshot.units())
    if (unit->kind == UnitKind::Aliases || isWanted(unit)) {
      auto part = snapshot.text(*unit, Literals::Full);
      if (!part)
        return part;
      text += *part;
    }
  return text;
}

/// For each definition, whether the ops use it, directly or through another.
std::vector<bool> findUsedAliases(const ir::Document &document, llvm::ArrayRef<ir::OpId> ops) {
  std::vector<bool> used(document.definitions.size());
  std::vector<ir::Span> unread;
  for (ir::OpId op : ops)
    unread.push_back(document.ops[op].text);
  while (!unread.empty()) {
    ir::Span span = unread.back();
    unread.pop_back();
    for (const ir::Ref &ref : document.refsIn(span))
      if (ref.kind == ir::RefKind::Alias && ref.target != ir::kNone && !used[ref.target]) {
        used[ref.target] = true;
        unread.push_back(document.definitions[ref.target].value);
      }
  }
  return used;
}

/// Without the indentation of the first.
void printLines(const ir::Document &document, uint32_t first, uint32_t last,
                llvm::raw_ostream &out) {
  llvm::StringRef indent = document.line(first).take_while([](char c) { return c == ' '; });
  for (uint32_t index = first; index <= last; ++index) {
    llvm::StringRef line = document.line(index);
    line.consume_front(indent);
    out << line << '\n';
  }
}

} // namespace

llvm::Error printSymbol(const Snapshot &snapshot, llvm::StringRef symbol, llvm::raw_ostream &out) {
  auto text = readTextAround(snapshot, symbol);
  if (!text)
    return text.takeError();
  ir::DocumentPtr document = ir::Document::read(std::move(*text));
  auto ops = ir::SymbolTable(*document).require(symbol);
  if (!ops)
    return ops.takeError();
  std::vector<bool> used = findUsedAliases(*document, *ops);
  for (auto [index, definition] : llvm::enumerate(document->definitions))
    if (used[index] && definition.kind != ir::DefinitionKind::Resource)
      printLines(*document, definition.firstLine, definition.lastLine, out);
  for (ir::OpId op : *ops)
    printLines(*document, document->ops[op].firstLine, document->ops[op].lastLine, out);
  return llvm::Error::success();
}

} // namespace passlens
