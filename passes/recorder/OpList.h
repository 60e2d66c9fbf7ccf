#pragma once

#include "core/worker/StepInfo.h"

#include "llvm/ADT/ArrayRef.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace passlens::recorder {

struct ListedOp {
  mlir::Operation *op;
  /// A hash of its name, attributes and result types.
  uint64_t shape;
  /// A hash of its operands, successors and blocks, and of its place. Like `shape` it is made of
  /// addresses, so it means something only within this process.
  uint64_t wiring;
  /// The index of the op around it, in `OpList::all`.
  uint32_t parent = 0;
  OpId id = 0;
};

/// A module and all the ops in it, parents first.
class OpList {
public:
  explicit OpList(mlir::Operation *module, size_t expectedSize = 0);

  llvm::MutableArrayRef<ListedOp> all() { return ops; }
  llvm::ArrayRef<ListedOp> all() const { return ops; }

  /// The module's own op is part 0. Each op directly in it, with what that holds, is another.
  size_t partCount() const { return starts.size() - 1; }
  llvm::ArrayRef<ListedOp> part(size_t index) const {
    return all().slice(starts[index], starts[index + 1] - starts[index]);
  }

private:
  void add(mlir::Operation *op, uint32_t parent);

  std::vector<ListedOp> ops;
  std::vector<size_t> starts;
};

/// The `shape` and `wiring` of an op and all that it holds, in one.
uint64_t hashTree(mlir::Operation *op);

/// Folds a word into a hash. It runs several times for every op at every step, hence no library.
inline uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15;
  return hash ^ (hash >> 29);
}
inline uint64_t mix(uint64_t hash, const void *address) {
  return mix(hash, reinterpret_cast<uintptr_t>(address));
}

} // namespace passlens::recorder
