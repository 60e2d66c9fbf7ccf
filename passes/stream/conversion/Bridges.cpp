#include "passes/check/Check.h"
#include "passes/stream/Uses.h"
#include "passes/stream/conversion/ResourceBuilder.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace passlens::stream {
namespace {

Lowered writable(ResourceBuilder &b, const Lowered &tensor) {
  return {tensor.type, ResourceMakeWritableOp::create(b, tensor.resource), tensor.size,
          tensor.dims};
}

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
    view = b.map(uses.mayWrite && !op.getReadOnly() ? writable(b, tensor) : tensor);
  }
  op.replaceAllUsesWith(b.createOrFold<memref::CastOp>(op.getType(), view));
  return true;
}

/// The resource that `op` would copy, if the host is done with its view of it by then.
Value finishedResource(bufferization::ToTensorOp op) {
  auto map = op.getBuffer().getDefiningOp<ResourceMapOp>();
  if (!map || map->getBlock() != op->getBlock())
    return {};
  // The ops are counted off, since asking which comes first would number the block each time.
  llvm::SmallPtrSet<Operation *, 8> pending;
  for (Operation *user : findViewUses(map).users)
    if (user != op)
      pending.insert(op->getBlock()->findAncestorOpInBlock(*user));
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

void convertMaterialize(ResourceBuilder &b, bufferization::MaterializeInDestinationOp op) {
  Lowered source = b.get(op.getSource());
  if (op.getResult())
    return b.set(op.getResult(), source);
  for (auto [axis, extent] : llvm::enumerate(b.extents(source)))
    b.require(b.compare(arith::CmpIPredicate::eq, extent,
                        b.createOrFold<memref::DimOp>(op.getDest(), axis)),
              "the tensor does not have the shape of its destination");
  memref::CopyOp::create(b, b.map(source), op.getDest());
}

/// Repeats `op` with a view in place of each tensor, and without a tensor result.
void repeatOnViews(ResourceBuilder &b, Operation *op) {
  bool writes = isa<vector::TransferWriteOp>(op);
  OperationState state(op->getLoc(), op->getName());
  state.addAttributes(op->getAttrDictionary().getValue());
  for (Value operand : op->getOperands()) {
    if (isa<RankedTensorType>(operand.getType())) {
      Lowered tensor = writes ? writable(b, b.get(operand)) : b.get(operand);
      if (writes)
        b.set(op->getResult(0), tensor);
      operand = b.map(tensor);
    }
    state.addOperands(operand);
  }
  if (!writes)
    state.addTypes(op->getResultTypes());
  Operation *repeated = static_cast<OpBuilder &>(b).create(state);
  if (!writes)
    op->replaceAllUsesWith(repeated);
}

} // namespace

bool convertBridge(ResourceBuilder &b, Operation *op) {
  if (auto toBuffer = dyn_cast<bufferization::ToBufferOp>(op))
    return convertToBuffer(b, toBuffer);
  if (auto toTensor = dyn_cast<bufferization::ToTensorOp>(op))
    convertToTensor(b, toTensor);
  else if (auto materialize = dyn_cast<bufferization::MaterializeInDestinationOp>(op))
    convertMaterialize(b, materialize);
  else if (isa<check::ExpectEqOp, check::ExpectAlmostEqOp, check::ExpectAllTrueOp,
               vector::TransferReadOp, vector::TransferWriteOp>(op))
    repeatOnViews(b, op);
  else
    return false;
  return true;
}

} // namespace passlens::stream
