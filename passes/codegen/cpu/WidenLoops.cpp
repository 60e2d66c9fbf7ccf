// The two passes that run a loop's iterations side by side.

#include "passes/codegen/Cleanup.h"
#include "passes/codegen/LoopKinds.h"
#include "passes/codegen/Passes.h"
#include "passes/codegen/cpu/Widener.h"

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_CPUVECTORIZELOOPS
#define GEN_PASS_DEF_CPUUNROLLANDJAM
#include "passes/codegen/Passes.h.inc"

namespace {

constexpr int64_t kMaxLanes = 4096;

/// Replaces a loop of independent iterations by one pass over all of them.
LogicalResult widenWhole(scf::ForOp loop, Widener::Mode mode) {
  int64_t lanes = getConstantIntValue(loop.getUpperBound()).value_or(0);
  if (!isNormalized(loop) || loop.getNumResults() != 0 || lanes < 1 || lanes > kMaxLanes)
    return loop.emitError() << "a marked loop must count from 0 to a constant of at most "
                            << kMaxLanes << ", and carry no values";
  OpBuilder builder(loop);
  Widener(builder, loop, loop.getLowerBound(), lanes, mode).widen(*loop.getBody());
  loop.erase();
  return success();
}

/// Puts a vector loop before `loop`, which is left with the last, incomplete vector.
LogicalResult vectorizeReduction(scf::ForOp loop, int64_t lanes) {
  SmallVector<Operation *> combiners = findCombiners(loop);
  if (combiners.empty() || lanes < 1 || lanes > kMaxLanes)
    return loop.emitError() << "a loop that carries values can be vectorized only if it is an "
                            << "associative reduction, into 1 to " << kMaxLanes << " lanes";
  OpBuilder builder(loop);
  Location loc = loop.getLoc();
  IndexMath math(builder, loc);
  OpFoldResult step = math.constant(lanes), extent = getAsOpFoldResult(loop.getUpperBound());
  OpFoldResult whole = math.mul(math.div(math.max(extent, math.constant(0)), step), step);

  SmallVector<Value> neutrals;
  for (Operation *combiner : combiners) {
    TypedAttr neutral = neutralElement(combiner);
    neutrals.push_back(arith::ConstantOp::create(
        builder, loc, DenseElementsAttr::get(VectorType::get(lanes, neutral.getType()), neutral)));
  }
  auto body = [&](OpBuilder &, Location, Value first, ValueRange partials) {
    Widener widener(builder, loop, first, lanes, Widener::Mode::Vectors);
    for (auto [carried, partial] : llvm::zip_equal(loop.getRegionIterArgs(), partials))
      widener.setVector(carried, partial);
    widener.widen(*loop.getBody());
    scf::YieldOp::create(builder, loc, llvm::map_to_vector(loop.getYieldedValues(), [&](Value v) {
                           return widener.vector(v);
                         }));
  };
  Value end = math.value(whole);
  auto wide =
      scf::ForOp::create(builder, loc, loop.getLowerBound(), end, math.value(step), neutrals, body);

  for (auto [combiner, partials, init] :
       llvm::zip_equal(combiners, wide.getResults(), loop.getInitArgsMutable())) {
    auto flags = isa<arith::AddFOp, arith::MulFOp>(combiner) ? arith::FastMathFlags::reassoc
                                                             : arith::FastMathFlags::none;
    init.set(vector::ReductionOp::create(builder, loc, *linalg::getCombinerOpKind(combiner),
                                         partials, init.get(), flags));
  }
  loop.setLowerBound(end);
  if (isEqualConstantIntOrValue(whole, extent)) {
    loop->replaceAllUsesWith(loop.getInitArgs());
    loop.erase();
  }
  return success();
}

/// Calls `widen` on each loop that has `mark`, inner ones first.
LogicalResult widenMarked(func::FuncOp kernel, StringRef mark,
                          function_ref<LogicalResult(scf::ForOp, Attribute)> widen) {
  bool changed = false;
  WalkResult walk = kernel.walk([&](scf::ForOp loop) -> WalkResult {
    Attribute value = loop->removeDiscardableAttr(mark);
    changed |= bool(value);
    return value ? widen(loop, value) : success();
  });
  if (changed) {
    RewritePatternSet patterns(kernel.getContext());
    affine::AffineApplyOp::getCanonicalizationPatterns(patterns, kernel.getContext());
    cleanUp(kernel, std::move(patterns));
  }
  return failure(walk.wasInterrupted());
}

struct CpuVectorizeLoopsPass : impl::CpuVectorizeLoopsBase<CpuVectorizeLoopsPass> {
  void runOnOperation() override {
    auto vectorize = [](scf::ForOp loop, Attribute lanes) {
      if (loop.getNumResults() == 0)
        return widenWhole(loop, Widener::Mode::Vectors);
      return vectorizeReduction(loop, getConstantIntValue(lanes).value_or(0));
    };
    if (failed(widenMarked(getOperation(), kVectorizeAttr, vectorize)))
      signalPassFailure();
  }
};

struct CpuUnrollAndJamPass : impl::CpuUnrollAndJamBase<CpuUnrollAndJamPass> {
  void runOnOperation() override {
    auto unroll = [](scf::ForOp loop, Attribute) {
      return widenWhole(loop, Widener::Mode::Copies);
    };
    if (failed(widenMarked(getOperation(), kUnrollAttr, unroll)))
      signalPassFailure();
  }
};

} // namespace
} // namespace passlens::codegen
