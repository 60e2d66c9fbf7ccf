#include "passes/codegen/Kernels.h"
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

constexpr StringLiteral kBufferize =
    "one-shot-bufferize{allow-return-allocs-from-loops},canonicalize";
constexpr StringLiteral kDeallocate =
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

/// A GPU kernel has one place for each temporary, which the next iteration reuses. So what a loop
/// passes on is copied to a buffer outside it, in two stages since two results may trade places.
void carryInFixedBuffers(scf::ForOp loop) {
  ImplicitLocOpBuilder before(loop.getLoc(), loop);
  ImplicitLocOpBuilder atEnd(loop.getLoc(), loop.getBody()->getTerminator());
  SmallVector<std::pair<Value, Value>> lastStage;
  for (auto [init, carried, yielded] : llvm::zip_equal(
           loop.getInitArgsMutable(), loop.getRegionIterArgs(), *loop.getYieldedValuesMutable())) {
    auto type = dyn_cast<MemRefType>(carried.getType());
    if (!type || yielded.get() == carried)
      continue;
    auto dense = MemRefType::get(type.getShape(), type.getElementType());
    SmallVector<Value> extents;
    for (int64_t axis : llvm::seq(type.getRank())) {
      if (!type.isDynamicDim(axis))
        continue;
      extents.push_back(memref::DimOp::create(before, init.get(), axis));
      Value next = memref::DimOp::create(atEnd, yielded.get(), axis);
      cf::AssertOp::create(
          atEnd, arith::CmpIOp::create(atEnd, arith::CmpIPredicate::eq, next, extents.back()),
          "a loop in a GPU kernel cannot change the shape of its tensor; run it on the CPU");
    }
    Value fixed = memref::AllocOp::create(before, dense, extents);
    Value staged = memref::AllocOp::create(before, dense, extents);
    memref::CopyOp::create(before, init.get(), fixed);
    memref::CopyOp::create(atEnd, yielded.get(), staged);
    lastStage.emplace_back(staged, fixed);
    init.set(before.createOrFold<memref::CastOp>(type, fixed));
    yielded.set(carried);
  }
  for (auto [staged, fixed] : lastStage)
    memref::CopyOp::create(atEnd, staged, fixed);
}

struct BufferizeRemainderPass : impl::BufferizeRemainderBase<BufferizeRemainderPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<cf::ControlFlowDialect>();
    for (StringRef pipeline : {kBufferize, kDeallocate, kLowerToLoops})
      parse(pipeline).getDependentDialects(registry);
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
    if (gpuApiOf(getOperation()))
      getOperation().walk(carryInFixedBuffers);
    else if (failed(run(kDeallocate)))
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
