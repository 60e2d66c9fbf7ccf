// Verifiers of the flow.tensor ops.
#include "passes/flow/Flow.h"
#include "passes/flow/PackedBits.h"
#include "passes/util/Extents.h"
#include "passes/util/Storage.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace passlens::flow {
namespace {

LogicalResult verifyDims(Operation *op, Value tensor, ValueRange dims) {
  return util::verifyExtents(op, tensor.getType(), dims);
}

LogicalResult verifyIndices(Operation *op, Value tensor, ValueRange indices, StringRef what) {
  int64_t rank = cast<RankedTensorType>(tensor.getType()).getRank();
  if (static_cast<int64_t>(indices.size()) != rank)
    return op->emitOpError() << "needs " << rank << ' ' << what << " for " << tensor.getType()
                             << ", but has " << indices.size();
  return success();
}

template <typename Op>
LogicalResult verifySourceAndResult(Op op) {
  return success(succeeded(verifyDims(op, op.getSource(), op.getSourceDims())) &&
                 succeeded(verifyDims(op, op.getResult(), op.getResultDims())));
}

} // namespace

LogicalResult TensorSliceOp::verify() {
  return success(succeeded(verifySourceAndResult(*this)) &&
                 succeeded(verifyIndices(*this, getSource(), getStartIndices(), "indices")) &&
                 succeeded(verifyIndices(*this, getSource(), getLengths(), "lengths")));
}

LogicalResult TensorUpdateOp::verify() {
  return success(succeeded(verifyDims(*this, getTarget(), getTargetDims())) &&
                 succeeded(verifyDims(*this, getUpdate(), getUpdateDims())) &&
                 succeeded(verifyIndices(*this, getTarget(), getStartIndices(), "indices")));
}

// Element counts are not compared: tensor.reshape allows a mismatch in code that never runs.
LogicalResult TensorReshapeOp::verify() { return verifySourceAndResult(*this); }

static LogicalResult verifyPacking(TensorBitcastOp op) {
  RankedTensorType from = op.getSource().getType(), to = op.getType();
  for (Type element : {from.getElementType(), to.getElementType()})
    if (!element.isIntOrFloat() || element.isInteger(1) ||
        !llvm::isPowerOf2_32(element.getIntOrFloatBitWidth()))
      return op.emitOpError() << "cannot pack bits into " << element << ", or out of it";
  auto bits = [](ShapedType type) { return type.getNumElements() * type.getElementTypeBitWidth(); };
  if (from.hasStaticShape() && to.hasStaticShape() && bits(from) != bits(to))
    return op.emitOpError() << "turns " << bits(from) << " bits into " << bits(to);
  return success();
}

LogicalResult TensorBitcastOp::verify() {
  RankedTensorType from = getSource().getType(), to = getType();
  if (!util::isStorable(from.getElementType()) || !util::isStorable(to.getElementType()))
    return emitOpError("needs integer, index, float or complex elements");
  if (movesBits(*this))
    return success(succeeded(verifyPacking(*this)) && succeeded(verifySourceAndResult(*this)));
  auto bytes = [](RankedTensorType type) {
    return type.getNumElements() * util::storageBytes(type.getElementType());
  };
  if (from.hasStaticShape() && to.hasStaticShape() && bytes(from) != bytes(to))
    return emitOpError() << "turns " << bytes(from) << " bytes into " << bytes(to);
  return verifySourceAndResult(*this);
}

LogicalResult TensorLoadOp::verify() {
  // IREE's own tests load the only element of a tensor<1xT> with no index.
  RankedTensorType type = getSource().getType();
  if (getIndices().empty() && type.hasStaticShape() && type.getNumElements() == 1)
    return verifyDims(*this, getSource(), getSourceDims());
  return success(succeeded(verifyDims(*this, getSource(), getSourceDims())) &&
                 succeeded(verifyIndices(*this, getSource(), getIndices(), "indices")));
}

LogicalResult TensorStoreOp::verify() {
  return success(succeeded(verifyDims(*this, getTarget(), getTargetDims())) &&
                 succeeded(verifyIndices(*this, getTarget(), getIndices(), "indices")));
}

LogicalResult TensorSplatOp::verify() { return verifyDims(*this, getResult(), getResultDims()); }

LogicalResult TensorEmptyOp::verify() { return verifyDims(*this, getResult(), getResultDims()); }

LogicalResult TensorTieShapeOp::verify() {
  return verifyDims(*this, getResult(), getOperandDims());
}

LogicalResult TensorTransferOp::verify() {
  return verifyDims(*this, getResult(), getOperandDims());
}

LogicalResult TensorBarrierOp::verify() { return verifyDims(*this, getResult(), getOperandDims()); }

LogicalResult TensorDynamicConstantOp::verify() {
  ShapedType actual = getValue().getShapedType();
  if (!isa<TensorType>(actual) || actual.getElementType() != getType().getElementType() ||
      failed(verifyCompatibleShape(actual, getType())))
    return emitOpError() << "cannot give a " << actual << " the type " << getType();
  return success();
}

} // namespace passlens::flow
