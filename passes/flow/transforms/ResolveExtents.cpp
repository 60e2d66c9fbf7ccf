#include "passes/flow/transforms/ResolveExtents.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;

namespace passlens::flow {
namespace {

/// The operand that always has the shape of `value`, or null.
Value operandOfSameShape(Value value) {
  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return nullptr;
  if (auto op = dyn_cast<DestinationStyleOpInterface>(result.getOwner()))
    return op.getTiedOpOperand(result)->get();
  auto loop = dyn_cast<scf::ForOp>(result.getOwner());
  if (!loop)
    return nullptr;
  unsigned position = result.getResultNumber();
  Value carried = loop.getYieldedValues()[position];
  while (carried && carried != loop.getRegionIterArg(position))
    carried = operandOfSameShape(carried);
  return carried ? loop.getInitArgs()[position] : Value();
}

/// One dynamic extent of `result`, in terms of its op's operands, or null.
Value reifyExtent(OpBuilder &builder, OpResult result, int64_t dim) {
  Operation *op = result.getOwner();
  builder.setInsertionPoint(op);
  if (Value operand = operandOfSameShape(result))
    return tensor::DimOp::create(builder, op->getLoc(), operand, dim);
  FailureOr<OpFoldResult> extent = reifyDimOfResult(builder, op, result.getResultNumber(), dim);
  return failed(extent) ? Value() : getValueOrCreateConstantIndexOp(builder, op->getLoc(), *extent);
}

/// Collects the `tensor.dim` ops that finding an extent creates, as these need resolving too.
struct DimCollector : OpBuilder::Listener {
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint previous) override {
    if (auto dim = dyn_cast<tensor::DimOp>(op))
      dims.push_back(dim);
  }
  SmallVector<tensor::DimOp> dims;
};

} // namespace

bool hasKnownShape(OpResult result) {
  auto type = dyn_cast<RankedTensorType>(result.getType());
  return type && (type.hasStaticShape() || operandOfSameShape(result) ||
                  isa<ReifyRankedShapedTypeOpInterface>(result.getOwner()));
}

SmallVector<Value> resultExtents(Operation *op) {
  OpBuilder builder(op);
  SmallVector<Value> extents;
  for (OpResult result : op->getResults())
    for (auto [dim, extent] : llvm::enumerate(cast<RankedTensorType>(result.getType()).getShape()))
      if (ShapedType::isDynamic(extent))
        extents.push_back(reifyExtent(builder, result, dim));
  return extents;
}

void resolveExtents(Operation *root) {
  DimCollector found;
  root->walk([&](tensor::DimOp dim) { found.dims.push_back(dim); });
  OpBuilder builder(root->getContext(), &found);
  DenseMap<std::pair<Value, int64_t>, Value> extents;
  DenseMap<Value, Value> answers;
  for (size_t next = 0; next < found.dims.size(); ++next) {
    tensor::DimOp op = found.dims[next];
    auto type = dyn_cast<RankedTensorType>(op.getSource().getType());
    int64_t dim = op.getConstantIndex().value_or(-1);
    if (!type || dim < 0 || dim >= type.getRank())
      continue;
    if (!type.isDynamicDim(dim)) {
      builder.setInsertionPoint(op);
      answers[op] = arith::ConstantIndexOp::create(builder, op.getLoc(), type.getDimSize(dim));
    } else if (auto result = dyn_cast<OpResult>(Value(op.getSource()))) {
      auto [entry, isNew] = extents.try_emplace({result, dim});
      if (isNew)
        entry->second = reifyExtent(builder, result, dim);
      if (entry->second)
        answers[op] = entry->second;
    }
  }

  // An answer may be another tensor.dim. Every link that is followed is pointed at the end.
  for (tensor::DimOp op : found.dims) {
    Value end = op;
    while (Value answer = answers.lookup(end))
      end = answer;
    for (Value link = op; link != end;)
      link = std::exchange(answers[link], end);
  }
  for (tensor::DimOp op : found.dims)
    if (Value answer = answers.lookup(op)) {
      op.replaceAllUsesWith(answer);
      op.erase();
    }
}

void eraseDeadOps(Operation *root, function_ref<bool(Operation *)> isDisposable) {
  root->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op != root && op->use_empty() &&
        ((isDisposable && isDisposable(op)) || wouldOpBeTriviallyDead(op)))
      op->erase();
  });
}

} // namespace passlens::flow
