#include "passes/recorder/Footprint.h"

#include "passes/recorder/OpList.h"

#include "mlir/IR/Operation.h"

#include <sys/uio.h>
#include <unistd.h>

namespace passlens::recorder {

std::optional<Footprint> Footprint::of(mlir::Operation *op) {
  const llvm::ilist_node<mlir::Operation> *node = op;
  static_assert(sizeof(*node) == sizeof(Neighbours));
  Footprint footprint(op, node);
  std::optional<Neighbours> neighbours = footprint.readNeighbours();
  if (!neighbours)
    return std::nullopt;
  footprint.neighbours = *neighbours;
  footprint.contents = footprint.hashContents();
  return footprint;
}

/// The kernel does the reading, as the memory may have been freed.
std::optional<Footprint::Neighbours> Footprint::readNeighbours() const {
  static const pid_t self = getpid();
  Neighbours copy{};
  iovec to{static_cast<void *>(copy.data()), sizeof copy},
      from{const_cast<void *>(node), sizeof copy};
  if (process_vm_readv(self, &to, 1, &from, 1, 0) != sizeof copy)
    return std::nullopt;
  return copy;
}

uint64_t Footprint::hashContents() const {
  uint64_t hash = hashTree(op);
  for (mlir::OpResult result : op->getResults())
    hash = mix(hash, static_cast<uint64_t>(result.use_empty()));
  return hash;
}

bool Footprint::changed() const {
  // Between the same neighbours, an op is alive.
  return readNeighbours() != neighbours || hashContents() != contents;
}

} // namespace passlens::recorder
