#include "passes/verify/AdjustReference.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace passlens::verification {
namespace {

/// LLVM always rounds a bf16 to nearest, which would hide how much rounding can move a sum.
void followRoundingMode(Operation *op) {
  if (!isa<arith::AddFOp, arith::SubFOp, arith::MulFOp>(op) || !op->getResult(0).getType().isBF16())
    return;
  constexpr StringLiteral name = "passlensRoundToBFloat";
  ImplicitLocOpBuilder b(op->getLoc(), op);
  Type wide = b.getF32Type();
  auto module = op->getParentOfType<ModuleOp>();
  if (!module.lookupSymbol(name)) {
    auto top = OpBuilder::atBlockBegin(module.getBody());
    func::FuncOp::create(top, op->getLoc(), name, b.getFunctionType(wide, wide)).setPrivate();
  }
  SmallVector<Value> operands;
  for (Value operand : op->getOperands())
    operands.push_back(arith::ExtFOp::create(b, wide, operand));
  Operation *widened = b.create(op->getLoc(), op->getName().getIdentifier(), operands, wide);
  Value rounded = func::CallOp::create(b, name, wide, widened->getResults()).getResult(0);
  op->replaceAllUsesWith(arith::TruncFOp::create(b, b.getBF16Type(), rounded));
  op->erase();
}

/// An empty tensor may hold anything, and the devices' kernels take it for zeros.
void fillWithZeros(tensor::EmptyOp empty) {
  OpBuilder builder(empty.getContext());
  TypedAttr zero = builder.getZeroAttr(empty.getType().getElementType());
  if (!zero)
    return;
  builder.setInsertionPointAfter(empty);
  Value value = arith::ConstantOp::create(builder, empty.getLoc(), zero);
  auto fill = linalg::FillOp::create(builder, empty.getLoc(), value, empty.getResult());
  empty.getResult().replaceAllUsesExcept(fill.getResult(0), fill);
}

void dropFastMath(arith::ArithFastMathInterface op) {
  if (op.getFastMathFlagsAttr())
    op->setAttr(op.getFastMathAttrName(),
                arith::FastMathFlagsAttr::get(op->getContext(), arith::FastMathFlags::none));
}

/// A matmul that walks down a column misses the cache at every step. Moving a parallel loop inward
/// leaves each element's terms in their order, so no result changes.
void walkAlongRows(linalg::LinalgOp op) {
  if (op.getNumReductionLoops() == 0 || op.getNumDpsInits() != 1)
    return;
  AffineMap output = op.getMatchingIndexingMap(op.getDpsInitOperand(0));
  if (output.getNumResults() == 0 || !output.isProjectedPermutation())
    return;
  unsigned across = output.getDimPosition(output.getNumResults() - 1);
  auto runsAcross = [&](OpOperand *input) {
    AffineMap map = op.getMatchingIndexingMap(input);
    return map.getNumResults() > 0 && map.getResults().back().isFunctionOfDim(across);
  };
  if (llvm::none_of(op.getDpsInputOperands(), runsAcross))
    return;
  SmallVector<unsigned> order = llvm::to_vector(llvm::seq<unsigned>(op.getNumLoops()));
  std::rotate(order.begin() + across, order.begin() + across + 1, order.end());
  IRRewriter rewriter(op.getOperation());
  auto generic = dyn_cast<linalg::GenericOp>(op.getOperation());
  if (!generic)
    generic = linalg::generalizeNamedOp(rewriter, op).value_or(linalg::GenericOp());
  // An op that resists is only slower.
  if (generic)
    (void)linalg::interchangeGenericOp(rewriter, generic, order);
}

} // namespace

void adjustTensorOps(Operation *root) {
  root->walk(dropFastMath);
  root->walk(fillWithZeros);
  root->walk(walkAlongRows);
}

void adjustScalarOps(Operation *root) { root->walk(followRoundingMode); }

} // namespace passlens::verification
