#include "passes/util/Rewriting.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace passlens::util {

bool touchesTensors(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>) ||
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

Type bufferType(Type type) {
  if (auto ranked = dyn_cast<RankedTensorType>(type))
    return MemRefType::get(ranked.getShape(), ranked.getElementType());
  if (auto unranked = dyn_cast<UnrankedTensorType>(type))
    return UnrankedMemRefType::get(unranked.getElementType(), Attribute());
  return type;
}

Value toBuffer(OpBuilder &builder, Location loc, Value tensor, bool readOnly) {
  return bufferization::ToBufferOp::create(builder, loc, bufferType(tensor.getType()), tensor,
                                           readOnly);
}

FullRank fullRank(RankedTensorType type, ArrayRef<int64_t> sizes) {
  SmallVector<int64_t> shape;
  SmallVector<ReassociationIndices> groups(type.getRank());
  int64_t next = 0;
  for (auto [axis, size] : llvm::enumerate(sizes)) {
    bool canDrop = std::ssize(sizes.drop_front(axis)) > type.getRank() - next;
    bool isDropped = size == 1 && canDrop && (next == type.getRank() || type.getDimSize(next) != 1);
    if (!groups.empty())
      groups[std::min(next, type.getRank() - 1)].push_back(static_cast<int64_t>(axis));
    shape.push_back(isDropped ? 1 : type.getDimSize(next++));
  }
  return {type.clone(shape), groups};
}

Value restoreUnitDims(OpBuilder &builder, Location loc, Value slice, ArrayRef<int64_t> sizes) {
  auto [type, groups] = fullRank(cast<RankedTensorType>(slice.getType()), sizes);
  if (type == slice.getType())
    return slice;
  return tensor::ExpandShapeOp::create(builder, loc, type, slice, groups);
}

Attribute ownAffinity(Operation *op) { return op->getDiscardableAttr("stream.affinity"); }

void carryAttributes(Operation *from, Operation *to) {
  for (NamedAttribute attribute : from->getDiscardableAttrs()) {
    auto [dialect, name] = attribute.getName().strref().split('.');
    if (!name.empty() && dialect != from->getName().getDialectNamespace() &&
        !to->getDiscardableAttr(attribute.getName()))
      to->setDiscardableAttr(attribute.getName(), attribute.getValue());
  }
}

void AttributeCarrier::notifyOperationInserted(Operation *op, OpBuilder::InsertPoint previous) {
  if (!previous.isSet() && touchesTensors(op) && !isa<tensor::DimOp>(op) &&
      !op->hasTrait<OpTrait::ConstantLike>())
    fresh.push_back(op);
}

void AttributeCarrier::notifyOperationErased(Operation *op) { llvm::erase(fresh, op); }

void AttributeCarrier::notifyOperationReplaced(Operation *op, ValueRange replacement) {
  for (Operation *made : std::exchange(fresh, {}))
    carryAttributes(op, made);
}

void AttributeCarrier::notifyPatternEnd(const Pattern &pattern, LogicalResult status) {
  fresh.clear();
}

LogicalResult rewriteGreedily(Operation *root, RewritePatternSet &&patterns) {
  AttributeCarrier carrier;
  if (failed(applyPatternsGreedily(root, std::move(patterns),
                                   GreedyRewriteConfig().setListener(&carrier))))
    return root->emitOpError("is still changing after the last round of rewriting");
  return success();
}

} // namespace passlens::util
