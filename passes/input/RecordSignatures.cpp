#include "passes/input/Passes.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_RECORDSIGNATURES
#include "passes/input/Passes.h.inc"

namespace {

struct RecordSignaturesPass : impl::RecordSignaturesBase<RecordSignaturesPass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (llvm::any_of(function.getArgumentTypes(), llvm::IsaPred<UnrankedTensorType>) &&
          !function.symbolKnownUseEmpty(getOperation()))
        function.setPrivate();
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      if (!isa<util::InitializerOp>(function) && function.isPublic() && !function.isExternal() &&
          !function->hasAttr("abi.signature"))
        function->setAttr("abi.signature", TypeAttr::get(function.getFunctionType()));
  }
};

} // namespace
} // namespace passlens::input
