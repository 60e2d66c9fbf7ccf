#include "passes/codegen/Passes.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_BUFFERIZEREMAINDER
#include "passes/codegen/Passes.h.inc"

namespace {

OpPassManager generalLowering() {
  OpPassManager manager(ModuleOp::getOperationName());
  if (failed(parsePassPipeline("one-shot-bufferize{allow-return-allocs-from-loops},"
                               "buffer-deallocation-pipeline,convert-bufferization-to-memref,"
                               "convert-linalg-to-loops,scf-forall-to-for,convert-vector-to-scf,"
                               "canonicalize",
                               manager)))
    llvm::reportFatalInternalError("upstream's bufferization passes are not registered");
  return manager;
}

struct BufferizeRemainderPass : impl::BufferizeRemainderBase<BufferizeRemainderPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    generalLowering().getDependentDialects(registry);
  }

  void runOnOperation() override {
    WalkResult search = getOperation().walk([](Operation *op) {
      return llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>) ? WalkResult::interrupt()
                                                                           : WalkResult::advance();
    });
    if (!search.wasInterrupted())
      return markAllAnalysesPreserved();
    OpPassManager lowering = generalLowering();
    if (failed(runPipeline(lowering, getOperation())))
      signalPassFailure();
  }
};

} // namespace
} // namespace passlens::codegen
