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

/// The trip count of a loop that can be replaced by one pass over all its iterations.
FailureOr<int64_t> countLanes(scf::ForOp loop) {
  int64_t lanes = getConstantIntValue(loop.getUpperBound()).value_or(0);
  if (!isNormalized(loop) || loop.getNumResults() != 0 || lanes < 1 || lanes > kMaxLanes)
    return loop.emitError() << "a marked loop must count from 0 to a constant of at most "
                            << kMaxLanes << ", and carry no values";
  return lanes;
}

LogicalResult unrollAndJam(scf::ForOp loop, Attribute) {
  FailureOr<int64_t> lanes = countLanes(loop);
  if (failed(lanes))
    return failure();
  OpBuilder builder(loop);
  Widener(builder, loop, loop.getLowerBound(), *lanes, Widener::Mode::Copies)
      .widen(*loop.getBody());
  loop.erase();
  return success();
}

/// Leaves a loop over whole vectors to be unrolled. LLVM would keep one long vector in memory.
LogicalResult vectorizeIndependent(scf::ForOp loop, int64_t lanes) {
  FailureOr<int64_t> iterations = countLanes(loop);
  if (failed(iterations))
    return failure();
  if (lanes < 1 || *iterations % lanes != 0)
    return loop.emitError("the number of lanes must divide the number of iterations");
  OpBuilder builder(loop);
  IndexMath math(builder, loop.getLoc());
  Value first = loop.getLowerBound();
  if (*iterations > lanes) {
    Value vectors = math.value(math.constant(*iterations / lanes));
    auto outer = scf::ForOp::create(builder, loop.getLoc(), first, vectors, loop.getStep());
    outer->setAttr(kUnrollAttr, builder.getUnitAttr());
    builder.setInsertionPointToStart(outer.getBody());
    first = math.value(math.mul(outer.getInductionVar(), math.constant(lanes)));
  }
  Widener(builder, loop, first, lanes, Widener::Mode::Vectors).widen(*loop.getBody());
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
    auto vectorize = [](scf::ForOp loop, Attribute mark) {
      int64_t lanes = getConstantIntValue(mark).value_or(0);
      return loop.getNumResults() == 0 ? vectorizeIndependent(loop, lanes)
                                       : vectorizeReduction(loop, lanes);
    };
    if (failed(widenMarked(getOperation(), kVectorizeAttr, vectorize)))
      signalPassFailure();
  }
};

struct CpuUnrollAndJamPass : impl::CpuUnrollAndJamBase<CpuUnrollAndJamPass> {
  void runOnOperation() override {
    if (failed(widenMarked(getOperation(), kUnrollAttr, unrollAndJam)))
      signalPassFailure();
  }
};

} // namespace
} // namespace passlens::codegen
