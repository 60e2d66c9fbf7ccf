#include "passes/input/Passes.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_UNWRAPMODULE
#include "passes/input/Passes.h.inc"

namespace {

bool isTransformScript(Operation &op) {
  return op.getName().getDialectNamespace() == "transform" ||
         (isa<ModuleOp>(op) && op.hasAttr("transform.with_named_sequence") &&
          llvm::all_of(*cast<ModuleOp>(op).getBody(), isTransformScript));
}

struct UnwrapModulePass : impl::UnwrapModuleBase<UnwrapModulePass> {
  void runOnOperation() override {
    ModuleOp outer = getOperation();
    Block &body = *outer.getBody();
    while (true) {
      for (Operation &op : llvm::make_early_inc_range(llvm::reverse(body)))
        if (isTransformScript(op))
          op.erase();
      auto inner = llvm::hasSingleElement(body) ? dyn_cast<ModuleOp>(body.front()) : nullptr;
      if (!inner)
        break;
      for (NamedAttribute attribute : inner->getDiscardableAttrs())
        outer->setDiscardableAttr(attribute.getName(), attribute.getValue());
      body.getOperations().splice(body.end(), inner.getBody()->getOperations());
      inner.erase();
    }
    for (ModuleOp inner : outer.getOps<ModuleOp>())
      if (!inner.getOps<FunctionOpInterface>().empty()) {
        emitError(inner.getLoc(), "a program is one module; move the functions of this one to the "
                                  "top level, or to a file of their own");
        signalPassFailure();
      }
  }
};

} // namespace
} // namespace passlens::input
