// Aligns a run of ops that are gone with the run of new ops that stands in its place.
#pragma once

#include "core/diff/Matching.h"

namespace passlens::history {

/// The ops [begin, end), in text order.
struct OpRun {
  ir::OpId begin = 0, end = 0;

  uint32_t size() const { return end - begin; }
  bool contains(ir::OpId op) const { return begin <= op && op < end; }
};

/// For each op of `made`, the op of `gone` that it is part of the expansion of, or kNone.
/// Expansions follow each other in the order of their ops, and take their inputs from those of
/// their operands. `known` has the origins of the ops above `made`.
std::vector<ir::OpId> alignExpansions(const ir::Document &before, const ir::Document &after,
                                      const diff::Matching &matching,
                                      llvm::ArrayRef<ir::OpId> known, OpRun gone, OpRun made);

} // namespace passlens::history
