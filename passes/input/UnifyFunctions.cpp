#include "passes/input/Passes.h"
#include "passes/util/Rewriting.h"

#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_UNIFYFUNCTIONS
#include "passes/input/Passes.h.inc"

namespace {

void convertFunction(IRRewriter &rewriter, FunctionOpInterface original) {
  rewriter.setInsertionPoint(original);
  auto function = func::FuncOp::create(rewriter, original.getLoc(), original.getName(),
                                       cast<FunctionType>(original.getFunctionType()));
  function.setVisibility(original.getVisibility());
  function.setArgAttrsAttr(original.getArgAttrsAttr());
  function.setResAttrsAttr(original.getResAttrsAttr());
  function->setDiscardableAttrs(original->getDiscardableAttrDictionary());
  function.getBody().takeBody(original.getFunctionBody());
  rewriter.eraseOp(original);
  for (Block &block : function.getBody())
    if (Operation *last = block.getTerminator(); isa<util::ReturnOp, ml_program::ReturnOp>(last)) {
      rewriter.setInsertionPoint(last);
      rewriter.replaceOpWithNewOp<func::ReturnOp>(last, last->getOperands());
    }
}

void convertCall(IRRewriter &rewriter, util::CallOp original) {
  rewriter.setInsertionPoint(original);
  auto call = func::CallOp::create(rewriter, original.getLoc(), original.getCalleeAttr(),
                                   original.getResultTypes(), original.getOperands());
  call->setDiscardableAttrs(original->getDiscardableAttrDictionary());
  rewriter.replaceOp(original, call);
}

struct UnifyFunctionsPass : impl::UnifyFunctionsBase<UnifyFunctionsPass> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation().walk([&](Operation *op) {
      if (auto call = dyn_cast<util::CallOp>(op))
        convertCall(rewriter, call);
      else if (isa<util::FuncOp, ml_program::FuncOp>(op))
        convertFunction(rewriter, cast<FunctionOpInterface>(op));
    });
    // Inlined ops would lose the device that their function gives them.
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>())
      if (util::ownAffinity(function) ||
          function->hasAttrOfType<util::InlineNeverAttr>("inlining_policy"))
        function.setNoInline(true);
  }
};

} // namespace
} // namespace passlens::input
