#include "passes/check/Check.h"
#include "passes/stream/Uses.h"
#include "passes/stream/conversion/ResourceBuilder.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace mlir;

namespace passlens::stream {
namespace {

bool convertToBuffer(ResourceBuilder &b, bufferization::ToBufferOp op) {
  Lowered tensor = b.get(op.getTensor());
  auto plain = MemRefType::get(tensor.type.getShape(), tensor.type.getElementType());
  if (plain != op.getType() && !memref::CastOp::areCastCompatible(plain, Type(op.getType())))
    return false;
  ViewUses uses = findViewUses(op);
  Value view;
  if (uses.escapes) {
    // We cannot tell when this memory dies, so it becomes the program's to free.
    view = memref::AllocOp::create(b, plain, tensor.dims);
    memref::CopyOp::create(b, b.map(tensor), view);
  } else {
    if (!uses.writers.empty() && !op.getReadOnly())
      tensor.resource = ResourceMakeWritableOp::create(b, tensor.resource);
    view = b.map(tensor);
  }
  op.replaceAllUsesWith(b.createOrFold<memref::CastOp>(op.getType(), view));
  return true;
}

/// The resource that `op` would copy, if the host writes no more to it.
Value finishedResource(bufferization::ToTensorOp op) {
  auto map = op.getBuffer().getDefiningOp<ResourceMapOp>();
  if (!map || map->getBlock() != op->getBlock())
    return {};
  // The ops are counted off, since asking which comes first would number the block each time.
  llvm::SmallPtrSet<Operation *, 8> pending;
  for (Operation *writer : findViewUses(map).writers)
    pending.insert(op->getBlock()->findAncestorOpInBlock(*writer));
  for (Operation *next = map; next != op && !pending.empty(); next = next->getNextNode())
    pending.erase(next);
  return pending.empty() ? map.getResource() : Value();
}

void convertToTensor(ResourceBuilder &b, bufferization::ToTensorOp op) {
  auto type = cast<RankedTensorType>(op.getType());
  SmallVector<Value> dims;
  for (int64_t axis : llvm::seq(type.getRank()))
    if (type.isDynamicDim(axis))
      dims.push_back(b.createOrFold<memref::DimOp>(op.getBuffer(), axis));
  if (Value resource = finishedResource(op)) {
    dims.insert(dims.begin(), resource);
    return b.bind(op.getResult(), dims);
  }
  Lowered tensor = b.allocate(type, dims);
  memref::CopyOp::create(b, op.getBuffer(), b.map(tensor));
  b.set(op, tensor);
}

void convertCheck(ResourceBuilder &b, Operation *op) {
  SmallVector<Value> views;
  for (Value tensor : op->getOperands())
    views.push_back(b.map(b.get(tensor)));
  b.clone(*op)->setOperands(views);
}

} // namespace

bool convertBridge(ResourceBuilder &b, Operation *op) {
  if (auto toBuffer = dyn_cast<bufferization::ToBufferOp>(op))
    return convertToBuffer(b, toBuffer);
  if (auto toTensor = dyn_cast<bufferization::ToTensorOp>(op))
    convertToTensor(b, toTensor);
  else if (isa<check::ExpectEqOp, check::ExpectAlmostEqOp, check::ExpectAllTrueOp>(op))
    convertCheck(b, op);
  else
    return false;
  return true;
}

} // namespace passlens::stream
