#include "passes/codegen/Passes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/Dialect/MemRef/Utils/MemRefUtils.h"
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

bufferization::AllocTensorOp copyOf(OpBuilder &builder, Value tensor) {
  return bufferization::AllocTensorOp::create(
      builder, tensor.getLoc(), cast<RankedTensorType>(tensor.getType()), ValueRange(), tensor);
}

/// Upstream takes an init that the body does not read for one that is wholly overwritten.
void keepUnwrittenElements(linalg::LinalgOp op) {
  OpBuilder builder(op);
  for (OpOperand &init : op.getDpsInitsMutable())
    if (isa<RankedTensorType>(init.get().getType()) && !op.payloadUsesValueFromOperand(&init) &&
        !op.getMatchingIndexingMap(&init).isPermutation())
      init.set(copyOf(builder, init.get()));
}

/// Upstream does not see that storing to a buffer changes a tensor that was made from it.
void snapshotOverwrittenBuffers(ModuleOp module) {
  DenseSet<Value> written;
  module.walk([&](bufferization::MaterializeInDestinationOp store) {
    if (auto target = dyn_cast<MemrefValue>(store.getDest()))
      written.insert(memref::skipViewLikeOps(target));
  });
  module.walk([&](bufferization::ToTensorOp load) {
    if (!written.contains(memref::skipViewLikeOps(cast<MemrefValue>(load.getBuffer()))))
      return;
    OpBuilder builder(load.getContext());
    builder.setInsertionPointAfter(load);
    auto copy = copyOf(builder, load);
    load.getResult().replaceAllUsesExcept(copy, copy);
  });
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
    getOperation().walk(keepUnwrittenElements);
    snapshotOverwrittenBuffers(getOperation());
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
