#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace mlir {
class Operation;
} // namespace mlir

namespace passlens::recorder {

/// An op as it is now, to tell later whether a pattern applied to it. MLIR requires that a pattern
/// replace, erase or update its op; a conversion puts the new ops next to it.
class Footprint {
public:
  /// Nothing if the system does not let a process read its own memory.
  static std::optional<Footprint> of(mlir::Operation *op);

  /// The op may have been erased.
  bool changed() const;

private:
  /// The op's previous and next, which MLIR clears when it takes an op out of its block.
  using Neighbours = std::array<void *, 2>;

  Footprint(mlir::Operation *op, const void *node) : op(op), node(node) {}
  std::optional<Neighbours> readNeighbours() const;
  uint64_t hashContents() const;

  mlir::Operation *op;
  const void *node;
  Neighbours neighbours{};
  uint64_t contents = 0;
};

} // namespace passlens::recorder
