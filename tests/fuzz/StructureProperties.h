// What must hold for any text at all, shared by the fuzzer and the seeded tests.
#pragma once

#include "core/ir/Folding.h"
#include "core/ir/SymbolTable.h"

namespace passlens::test {

/// The property that reading `text` breaks, or nothing.
inline llvm::StringRef brokenStructureProperty(llvm::StringRef text) {
  ir::DocumentPtr document = ir::Document::read(text.str());
  size_t size = document->text().size();
  auto isInside = [](ir::Span inner, size_t begin, size_t end) {
    return begin <= inner.begin && inner.begin <= inner.end && inner.end <= end;
  };
  for (auto [id, op] : llvm::enumerate(document->ops)) {
    if (!isInside(op.text, 0, size) || op.firstLine > op.lastLine ||
        op.lastLine >= document->lineCount())
      return "an op lies within the text";
    if (op.subtreeEnd <= id || op.subtreeEnd > document->ops.size())
      return "an op's subtree follows it";
    if (op.parent != ir::kNone) {
      const ir::Op &parent = document->ops[op.parent];
      if (!isInside(op.text, parent.text.begin, parent.text.end))
        return "an op lies within its parent";
    }
    for (ir::Span piece : document->ownText(id))
      if (!isInside(piece, op.text.begin, op.text.end))
        return "an op's own text lies within it";
  }
  for (auto [id, ref] : llvm::enumerate(document->refs))
    if (!isInside(ref.text, 0, size) || document->refAt(ref.text.begin) != id)
      return "a name is found at its own offset";
  for (ir::ValueId value = 0; value < document->values.size(); ++value)
    document->argumentType(value);

  ir::SymbolTable symbols(*document);
  for (const ir::OutlineEntry &entry : symbols.outline())
    symbols.find(symbols.pathOf(entry));
  for (uint32_t line = 0; line < document->lineCount(); ++line) {
    document->opAtLine(line);
    ir::highlightLine(ir::foldLine(document->line(line)));
  }
  return "";
}

} // namespace passlens::test
