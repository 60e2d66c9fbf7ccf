#include "passes/codegen/Passes.h"

#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_BUFFERIZEREMAINDER
#include "passes/codegen/Passes.h.inc"

namespace {

constexpr StringLiteral kBufferize = "one-shot-bufferize{allow-return-allocs-from-loops},"
                                     "buffer-deallocation-pipeline,convert-bufferization-to-memref";
constexpr StringLiteral kLowerToLoops = "convert-linalg-to-loops,scf-forall-to-for,"
                                        "convert-vector-to-scf,canonicalize,fold-memref-alias-ops";

OpPassManager parse(StringRef pipeline) {
  OpPassManager manager(ModuleOp::getOperationName());
  if (failed(parsePassPipeline(pipeline, manager)))
    llvm::reportFatalInternalError("upstream's bufferization passes are not registered");
  return manager;
}

struct BufferizeRemainderPass : impl::BufferizeRemainderBase<BufferizeRemainderPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    parse(kBufferize).getDependentDialects(registry);
    parse(kLowerToLoops).getDependentDialects(registry);
  }

  void runOnOperation() override {
    WalkResult search = getOperation().walk([](Operation *op) {
      return llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>) ? WalkResult::interrupt()
                                                                           : WalkResult::advance();
    });
    if (!search.wasInterrupted())
      return markAllAnalysesPreserved();
    if (failed(run(kBufferize)))
      return signalPassFailure();
    // A GPU has no memcpy, and LLVM finds those of a CPU again.
    getOperation().walk([](memref::CopyOp copy) {
      OpBuilder builder(copy);
      linalg::makeMemRefCopyOp(builder, copy.getLoc(), copy.getSource(), copy.getTarget());
      copy.erase();
    });
    if (failed(run(kLowerToLoops)))
      signalPassFailure();
  }

  LogicalResult run(StringRef pipeline) {
    OpPassManager manager = parse(pipeline);
    return runPipeline(manager, getOperation());
  }
};

} // namespace
} // namespace passlens::codegen
