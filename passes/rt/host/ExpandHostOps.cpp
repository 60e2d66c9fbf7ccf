#include "passes/rt/Passes.h"

#include "passes/rt/host/HostVectors.h"

#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace passlens::rt {

#define GEN_PASS_DEF_EXPANDHOSTOPSPASS
#include "passes/rt/Passes.h.inc"

using namespace mlir;

namespace {

struct LinalgToLoops : OpInterfaceRewritePattern<linalg::LinalgOp> {
  using OpInterfaceRewritePattern::OpInterfaceRewritePattern;

  LogicalResult matchAndRewrite(linalg::LinalgOp op, PatternRewriter &rewriter) const override {
    if (!op.hasPureBufferSemantics() || failed(linalg::linalgOpToLoops(rewriter, op)))
      return failure();
    rewriter.eraseOp(op);
    return success();
  }
};

/// The scope's region has one block only, so the loops in it could never become branches.
struct InlineAllocaScope : OpRewritePattern<memref::AllocaScopeOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(memref::AllocaScopeOp op,
                                PatternRewriter &rewriter) const override {
    Operation *end = op.getBody()->getTerminator();
    Value stack =
        LLVM::StackSaveOp::create(rewriter, op.getLoc(), rewriter.getType<LLVM::LLVMPointerType>());
    rewriter.inlineBlockBefore(op.getBody(), op);
    LLVM::StackRestoreOp::create(rewriter, op.getLoc(), stack);
    rewriter.replaceOp(op, end->getOperands());
    rewriter.eraseOp(end);
    return success();
  }
};

/// LLVM has no atomic product.
LogicalResult expandAtomicProduct(memref::AtomicRMWOp op, PatternRewriter &rewriter) {
  if (!llvm::is_contained({arith::AtomicRMWKind::mulf, arith::AtomicRMWKind::muli}, op.getKind()))
    return failure();
  Location loc = op.getLoc();
  Value old = memref::LoadOp::create(rewriter, loc, op.getMemref(), op.getIndices());
  Value updated = arith::getReductionOp(op.getKind(), rewriter, loc, old, op.getValue());
  memref::StoreOp::create(rewriter, loc, updated, op.getMemref(), op.getIndices());
  rewriter.replaceOp(op, old);
  return success();
}

/// Upstream would compare and exchange, which LLVM does only for integers.
LogicalResult inlineAtomicUpdate(memref::GenericAtomicRMWOp op, PatternRewriter &rewriter) {
  Location loc = op.getLoc();
  Operation *end = op.getBody()->getTerminator();
  Value old = memref::LoadOp::create(rewriter, loc, op.getMemref(), op.getIndices());
  rewriter.inlineBlockBefore(op.getBody(), op, old);
  memref::StoreOp::create(rewriter, loc, end->getOperand(0), op.getMemref(), op.getIndices());
  rewriter.replaceOp(op, old);
  rewriter.eraseOp(end);
  return success();
}

bool hasScalableVectors(Operation *op) {
  return isa<vector::VectorScaleOp>(op) || llvm::any_of(op->getResultTypes(), [](Type type) {
           auto vector = dyn_cast<VectorType>(type);
           return vector && vector.isScalable();
         });
}

struct ExpandHostOpsPass : impl::ExpandHostOpsPassBase<ExpandHostOpsPass> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet set(context);
    set.add<LinalgToLoops, InlineAllocaScope>(context);
    // Host code has one thread, so an update is atomic however it is written.
    set.add(expandAtomicProduct).add(inlineAtomicUpdate);
    populateVectorRowPatterns(set);
    vector::populateVectorMaskLoweringPatternsForSideEffectingOps(set);
    vector::populateVectorMultiReductionLoweringPatterns(
        set, vector::VectorMultiReductionLowering::InnerParallel);
    vector::populateVectorScanLoweringPatterns(set);
    vector::populateVectorTransferPermutationMapLoweringPatterns(set);
    // Without unrolling, each transfer would allocate on the stack in every iteration of its loop.
    populateVectorToSCFConversionPatterns(set, VectorTransferToSCFOptions().enableFullUnroll());
    memref::populateExpandOpsPatterns(set);
    memref::populateExpandReallocPatterns(set);
    memref::populateExpandStridedMetadataPatterns(set);
    patterns = std::move(set);
    return success();
  }

  void runOnOperation() override {
    WalkResult checked = getOperation().walk([](Operation *op) -> WalkResult {
      if (hasScalableVectors(op))
        return op->emitOpError("needs scalable vectors, which x86-64 lacks; give them fixed sizes");
      return success();
    });
    if (checked.wasInterrupted())
      return signalPassFailure();
    auto config = GreedyRewriteConfig().setScope(&getOperation().getBody());
    // The driver misses ops that a pattern builds inside a new region, so look again.
    for (bool changed = true; changed;)
      if (failed(applyOpPatternsGreedily(candidates(), patterns, config, &changed))) {
        getOperation().emitError("expanding the ops of this function did not converge");
        return signalPassFailure();
      }
  }

  /// Most of a host function is calls and HAL ops, which need not be looked at.
  SmallVector<Operation *> candidates() {
    SmallVector<Operation *> ops;
    getOperation().walk([&](Operation *op) {
      if (isa_and_present<linalg::LinalgDialect, memref::MemRefDialect, vector::VectorDialect>(
              op->getDialect()))
        ops.push_back(op);
    });
    return ops;
  }

  FrozenRewritePatternSet patterns;
};

} // namespace
} // namespace passlens::rt
