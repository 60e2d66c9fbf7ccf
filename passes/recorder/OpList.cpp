#include "passes/recorder/OpList.h"

#include "mlir/IR/Operation.h"

namespace passlens::recorder {
namespace {

uint64_t hashShape(mlir::Operation *op) {
  uint64_t hash = mix(1, op->getName().getAsOpaquePointer());
  hash = mix(hash, op->getRawDictionaryAttrs().getAsOpaquePointer());
  if (op->getPropertiesStorageSize())
    hash = mix(hash, static_cast<size_t>(op->hashProperties()));
  for (mlir::OpResult result : op->getResults())
    hash = mix(hash, result.getType().getAsOpaquePointer());
  return hash;
}

uint64_t hashWiring(mlir::Operation *op) {
  uint64_t hash = mix(mix(1, op), op->getBlock());
  for (mlir::OpOperand &operand : op->getOpOperands())
    hash = mix(hash, operand.get().getAsOpaquePointer());
  for (mlir::BlockOperand &successor : op->getBlockOperands())
    hash = mix(hash, successor.get());
  for (mlir::Region &region : op->getRegions()) {
    hash = mix(hash, &region);
    for (mlir::Block &block : region) {
      hash = mix(hash, &block);
      for (mlir::BlockArgument argument : block.getArguments())
        hash =
            mix(mix(hash, argument.getAsOpaquePointer()), argument.getType().getAsOpaquePointer());
    }
  }
  return hash;
}

} // namespace

uint64_t hashTree(mlir::Operation *op) {
  uint64_t hash = mix(hashShape(op), hashWiring(op));
  for (mlir::Region &region : op->getRegions())
    for (mlir::Block &block : region)
      for (mlir::Operation &child : block)
        hash = mix(hash, hashTree(&child));
  return hash;
}

OpList::OpList(mlir::Operation *module, size_t expectedSize) : starts{0} {
  ops.reserve(expectedSize);
  add(module, 0);
  starts.push_back(ops.size());
}

void OpList::add(mlir::Operation *op, uint32_t parent) {
  auto index = static_cast<uint32_t>(ops.size());
  ops.push_back({op, hashShape(op), hashWiring(op), parent});
  for (mlir::Region &region : op->getRegions())
    for (mlir::Block &block : region)
      for (mlir::Operation &child : block) {
        if (!index)
          starts.push_back(ops.size());
        add(&child, index);
      }
}

} // namespace passlens::recorder
