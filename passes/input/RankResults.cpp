#include "passes/input/Decompose.h"
#include "passes/input/Passes.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_RANKRESULTS
#include "passes/input/Passes.h.inc"

namespace {

Value withoutCast(Value value) {
  auto cast = value.getDefiningOp<tensor::CastOp>();
  return cast ? cast.getSource() : value;
}

/// A type that fits result `index` of every return, or null if their ranks are unknown or differ.
RankedTensorType commonType(ArrayRef<func::ReturnOp> returns, unsigned index) {
  RankedTensorType common;
  for (func::ReturnOp op : returns) {
    auto type = dyn_cast<RankedTensorType>(withoutCast(op.getOperand(index)).getType());
    if (!type || (common && common.getRank() != type.getRank()))
      return {};
    common = !common || common == type
                 ? type
                 : type.clone(SmallVector<int64_t>(type.getRank(), ShapedType::kDynamic));
  }
  return common;
}

void rankResults(func::FuncOp function) {
  auto returns = llvm::to_vector(function.getOps<func::ReturnOp>());
  SmallVector<Type> results(function.getResultTypes());
  for (auto [index, type] : llvm::enumerate(results)) {
    RankedTensorType ranked = isa<UnrankedTensorType>(type) ? commonType(returns, index) : nullptr;
    if (!ranked)
      continue;
    type = ranked;
    for (func::ReturnOp op : returns) {
      OpBuilder builder(op);
      op.setOperand(index, castTo(builder, ranked, withoutCast(op.getOperand(index))));
    }
  }
  // The two differ if a pass has changed the function for reasons of its own.
  if (function->getAttr("abi.signature") == function.getFunctionTypeAttr())
    function->setAttr("abi.signature", TypeAttr::get(function.getFunctionType().clone(
                                           function.getArgumentTypes(), results)));
  function.setType(function.getFunctionType().clone(function.getArgumentTypes(), results));
}

struct RankResultsPass : impl::RankResultsBase<RankResultsPass> {
  void runOnOperation() override {
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>())
      if (llvm::any_of(function.getResultTypes(), llvm::IsaPred<UnrankedTensorType>) &&
          function.symbolKnownUseEmpty(getOperation()))
        rankResults(function);
  }
};

} // namespace
} // namespace passlens::input
