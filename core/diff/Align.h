// Ways to link the ops of two lists, each in time near-linear in their lengths.
#pragma once

#include "core/diff/Pairing.h"

namespace passlens::diff {

/// A hash of an op; 0 leaves the op out.
using Key = llvm::function_ref<uint64_t(const OpIndex &, ir::OpId)>;
using Fits = llvm::function_ref<bool(ir::OpId, ir::OpId)>;

uint64_t shapeKey(const OpIndex &side, ir::OpId op);
uint64_t textKey(const OpIndex &side, ir::OpId op);
uint64_t nameKey(const OpIndex &side, ir::OpId op);

/// Links the ops at both ends that are the same in text and operands, and drops them from the
/// lists.
void trim(Pairing &pairing, OpList &before, OpList &after);

/// Links all the ops whose text is on both sides, if they are the same and in the same order. Else
/// it links nothing, and gives false.
bool linkInLockstep(Pairing &pairing, OpList before, OpList after);

/// Links the free ops whose key is unique on each side, wherever they stand.
void linkUnique(Pairing &pairing, OpList before, OpList after, Key key);

/// Visits the free ops between each two links that keep their order, if both sides have some.
void forEachGap(const Pairing &pairing, OpList before, OpList after,
                llvm::function_ref<void(OpList, OpList)> visit);

/// Walks two lists of free ops, linking the nearest pair that has one key and fits, again and
/// again. As `fits` sees the links just made, this follows def-use chains through repetitive code.
void sweep(Pairing &pairing, OpList before, OpList after, Key key, Fits fits);

/// Links ops that are the same in text, and not at odds in their operands.
void alignUnchanged(Pairing &pairing, OpList before, OpList after);

} // namespace passlens::diff
