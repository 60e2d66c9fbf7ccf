#pragma once

#include "core/ir/Document.h"
#include "core/trace/Snapshot.h"

namespace passlens::history {

/// A module with only some of its top-level ops, so that the others cost nothing.
class Excerpt {
public:
  /// `wanted` is asked about the units that hold an op. Lines are those of the whole snapshot.
  static llvm::Expected<Excerpt> read(const Snapshot &snapshot,
                                      llvm::function_ref<bool(size_t unit)> wanted);
  /// With the top-level op around a line.
  static llvm::Expected<Excerpt> around(const Snapshot &snapshot, uint32_t line);

  const ir::Document &document() const { return *parsed; }
  /// The line in the document, or kNone if it was left out.
  uint32_t ownLine(uint32_t line) const;
  /// The innermost op that covers the line, or kNone.
  ir::OpId opAt(uint32_t line) const { return parsed->opAtLine(ownLine(line)); }
  uint32_t lineOf(ir::OpId op) const;

private:
  struct Piece {
    uint32_t line, ownLine, lineCount;
  };

  ir::DocumentPtr parsed;
  std::vector<Piece> pieces;
};

} // namespace passlens::history
