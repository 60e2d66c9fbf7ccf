#include "core/history/Excerpt.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::history {

llvm::Expected<Excerpt> Excerpt::read(const Snapshot &snapshot,
                                      llvm::function_ref<bool(size_t unit)> wanted) {
  Excerpt excerpt;
  std::string text;
  uint32_t lineCount = 0;
  std::optional<bool> usesResources;
  for (auto [index, unit] : llvm::enumerate(snapshot.units())) {
    if (unit->kind == UnitKind::Op && !wanted(index))
      continue;
    if (unit->kind == UnitKind::Resource) {
      if (!usesResources)
        usesResources = llvm::StringRef(text).contains("dense_resource");
      if (!*usesResources)
        continue;
    }
    auto piece = snapshot.text(*unit, Literals::Folded);
    if (!piece)
      return piece.takeError();
    text += *piece;
    excerpt.pieces.push_back(
        {static_cast<uint32_t>(snapshot.linesBefore(index)), lineCount, unit->lineCount});
    lineCount += unit->lineCount;
  }
  excerpt.parsed = ir::Document::read(std::move(text));
  return excerpt;
}

llvm::Expected<Excerpt> Excerpt::around(const Snapshot &snapshot, uint32_t line) {
  return read(snapshot, [wanted = snapshot.unitAt(line)](size_t unit) { return unit == wanted; });
}

uint32_t Excerpt::ownLine(uint32_t line) const {
  auto piece =
      llvm::partition_point(pieces, [&](const Piece &p) { return p.line + p.lineCount <= line; });
  return piece == pieces.end() || line < piece->line ? ir::kNone
                                                     : piece->ownLine + line - piece->line;
}

uint32_t Excerpt::lineOf(ir::OpId op) const {
  uint32_t own = parsed->ops[op].firstLine;
  const Piece &piece =
      *std::prev(llvm::partition_point(pieces, [&](const Piece &p) { return p.ownLine <= own; }));
  return piece.line + own - piece.ownLine;
}

} // namespace passlens::history
