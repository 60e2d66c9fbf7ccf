#include "passes/input/Passes.h"
#include "passes/util/Rewriting.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_ELEMENTWISETOLINALG
#include "passes/input/Passes.h.inc"

bool choosesWholeTensors(Operation *op) {
  auto select = dyn_cast<arith::SelectOp>(op);
  return select && select.getCondition().getType().isInteger(1);
}

namespace {

bool isElementwiseOnTensors(Operation *op) {
  return !choosesWholeTensors(op) && OpTrait::hasElementwiseMappableTraits(op) &&
         op->getNumResults() > 0 &&
         llvm::all_of(op->getResultTypes(), llvm::IsaPred<RankedTensorType>) &&
         llvm::none_of(op->getOperandTypes(), llvm::IsaPred<UnrankedTensorType>);
}

void convert(IRRewriter &rewriter, Operation *op) {
  rewriter.setInsertionPoint(op);
  Location loc = op->getLoc();
  Value shaped = *llvm::find_if(
      op->getOperands(), [](Value operand) { return isa<RankedTensorType>(operand.getType()); });
  SmallVector<Value> outputs;
  for (Type result : op->getResultTypes()) {
    auto type = cast<RankedTensorType>(result);
    SmallVector<Value> extents;
    for (int64_t dim : llvm::seq(type.getRank()))
      if (type.isDynamicDim(dim))
        extents.push_back(rewriter.createOrFold<tensor::DimOp>(loc, shaped, dim));
    outputs.push_back(tensor::EmptyOp::create(rewriter, loc, type, extents));
  }

  int64_t rank = cast<RankedTensorType>(shaped.getType()).getRank();
  SmallVector<AffineMap> maps;
  for (Type type : op->getOperandTypes())
    maps.push_back(isa<RankedTensorType>(type) ? rewriter.getMultiDimIdentityMap(rank)
                                               : AffineMap::get(rank, 0, op->getContext()));
  maps.append(outputs.size(), rewriter.getMultiDimIdentityMap(rank));
  auto body = [&](OpBuilder &builder, Location, ValueRange elements) {
    Operation *scalar = builder.clone(*op);
    scalar->setOperands(elements.take_front(op->getNumOperands()));
    scalar->setDiscardableAttrs(builder.getDictionaryAttr({}));
    for (Value result : scalar->getResults())
      result.setType(getElementTypeOrSelf(result));
    linalg::YieldOp::create(builder, loc, scalar->getResults());
  };
  auto generic = linalg::GenericOp::create(
      rewriter, loc, op->getResultTypes(), op->getOperands(), outputs, maps,
      SmallVector<utils::IteratorType>(rank, utils::IteratorType::parallel), body);
  util::carryAttributes(op, generic);
  rewriter.replaceOp(op, generic);
}

struct ElementwiseToLinalgPass : impl::ElementwiseToLinalgBase<ElementwiseToLinalgPass> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation()->walk([&](Operation *op) {
      if (isElementwiseOnTensors(op))
        convert(rewriter, op);
    });
  }
};

} // namespace
} // namespace passlens::input
