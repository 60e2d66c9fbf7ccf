// The ways to make a module smaller. An edit may leave IR that is not valid, or crash: it is tried
// in a child process first, and is repeated only if all went well there.
#pragma once

#include "mlir/IR/Operation.h"

namespace passlens::reduce {

/// An edit asks this once about each thing that it could change, always in the same order.
class Picker {
public:
  /// Picks nothing, and so only counts.
  Picker() = default;
  Picker(size_t first, size_t end) : first(first), end(end) {}

  bool picks() {
    size_t index = asked++;
    return index >= first && index < end;
  }
  size_t count() const { return asked; }

private:
  size_t first = 0, end = 0, asked = 0;
};

/// What takes the place of the results of an op that is erased.
enum class Repair {
  /// New arguments of the function, which also returns the values that lose their last use. Many
  /// passes ignore dead ops.
  Signature,
  /// An operand of the op that has the same type, or else a zero.
  Forwarding,
};

/// The ops directly inside `root` are at depth 1.
void eraseOps(mlir::Operation *root, Picker &picker, unsigned depth, Repair repair);
/// Replaces an op with the ops inside it.
void unwrapOps(mlir::Operation *root, Picker &picker, unsigned depth, Repair repair);
void dropOperands(mlir::Operation *root, Picker &picker);
/// Applies an op's folder, its canonicalizations, and the dialects' patterns for `mlir-reduce`.
void simplifyOps(mlir::Operation *root, Picker &picker);

/// With the ops that refer to them.
void eraseSymbols(mlir::Operation *root, Picker &picker);
/// These two also change the calls.
void dropArguments(mlir::Operation *root, Picker &picker);
void dropResults(mlir::Operation *root, Picker &picker);

/// A function becomes a declaration.
void emptyRegions(mlir::Operation *root, Picker &picker);
/// Joins all the blocks of a region into one.
void straightenRegions(mlir::Operation *root, Picker &picker);
/// Makes a conditional branch always go to its first successor, or to its last.
void decideBranches(mlir::Operation *root, Picker &picker, bool toFirst);
/// Leaves the region in the place of a branch.
void cutBranches(mlir::Operation *root, Picker &picker);
/// Joins a block to its only predecessor, or removes it if nothing leads to it.
void mergeBlocks(mlir::Operation *root, Picker &picker);
void dropBlockArguments(mlir::Operation *root, Picker &picker);

/// Gives all the elements of a constant one value.
void splatConstants(mlir::Operation *root, Picker &picker, int64_t fewestElements);
void dropAttributes(mlir::Operation *root, Picker &picker);
/// Removes elements of arrays and dictionaries, and empties long strings.
void thinAttributes(mlir::Operation *root, Picker &picker);
/// Changes one extent to 2, or to its half, in all types and constants.
void shrinkExtents(mlir::Operation *root, Picker &picker, bool toHalf);

} // namespace passlens::reduce
