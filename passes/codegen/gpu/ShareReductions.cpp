// One workgroup computes one element. Its threads each reduce a strided share, and then combine
// their results pairwise in workgroup memory.

#include "passes/codegen/Dependence.h"
#include "passes/codegen/LoopKinds.h"
#include "passes/codegen/gpu/Workgroup.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace passlens::codegen {
namespace {

using Values = Workgroup::Values;

/// With fewer elements than this, a thread for each leaves most of a card idle.
constexpr double kFewElements = 4096;
/// Each carried value takes up to 2 KiB of the 16 KiB of workgroup memory.
constexpr unsigned kMaxCarried = 8;
/// Loads in flight for each thread, which hide the latency of memory.
constexpr int64_t kUnroll = 4;

bool isWorthSharing(scf::ParallelOp loop, ReductionNest &nest) {
  if (!isNormalized(nest.outer) || findCombiners(nest.inner).empty() ||
      !llvm::all_of(nest.extents, [&](Value end) { return loop.isDefinedOutsideOfLoop(end); }))
    return false;
  double length = estimateSize(nest.extents), elements = estimateSize(loop.getUpperBound());
  if (2 * length < kThreads)
    return false;
  // Threads that walk along the reduction together must read neighbouring elements.
  Dependence along(nest.inner.getInductionVar());
  bool coalesces = llvm::all_of(nest.inner.getOps<memref::LoadOp>(), [&](memref::LoadOp load) {
    return along.accessStride(load).value_or(2) <= 1;
  });
  return coalesces || (elements < kFewElements && length > elements);
}

class SharedReduction {
public:
  SharedReduction(ReductionNest nest, Workgroup &workgroup, IRMapping &mapping)
      : nest(std::move(nest)), combiners(findCombiners(this->nest.inner)), workgroup(workgroup),
        math(workgroup.math), mapping(mapping) {}

  /// Leaves the result in every thread.
  void emit() {
    Values shared;
    for (Value partial : reduceOwnShare()) {
      shared.push_back(workgroup.allocateShared(kThreads, partial.getType()));
      workgroup.store(partial, shared.back(), workgroup.thread);
    }
    workgroup.barrier();
    for (int64_t half = kThreads / 2; half > 0; half /= 2) {
      foldUpperHalf(shared, half);
      workgroup.barrier();
    }
    for (auto [combiner, buffer, init, result] :
         llvm::zip_equal(combiners, shared, nest.outer.getInitArgs(), nest.outer.getResults()))
      mapping.map(result, combine(combiner, mapping.lookupOrDefault(init),
                                  workgroup.load(buffer, math.constant(0))));
    // The next element overwrites the buffers.
    workgroup.barrier();
  }

private:
  Values reduceOwnShare() {
    Values partials;
    for (Operation *combiner : combiners)
      partials.push_back(
          arith::ConstantOp::create(workgroup.builder, workgroup.loc, neutralElement(combiner)));
    OpFoldResult length = math.product(getAsOpFoldResult(nest.extents));
    OpFoldResult chunk = math.constant(kUnroll * kThreads);
    OpFoldResult whole = math.mul(math.div(length, chunk), chunk);
    auto reduce = [&](OpFoldResult first, OpFoldResult end, int64_t unroll) {
      if (isEqualConstantIntOrValue(first, end))
        return;
      auto body = [&](Value position, ValueRange carried) {
        Values updated = carried;
        for (int64_t copy : llvm::seq(unroll))
          updated = step(math.add(position, math.constant(copy * kThreads)), updated);
        return updated;
      };
      partials = workgroup.loop(math.add(first, workgroup.thread), end,
                                math.constant(unroll * kThreads), partials, body);
    };
    reduce(math.constant(0), whole, kUnroll);
    reduce(whole, length, 1);
    return partials;
  }

  Values step(OpFoldResult position, ValueRange carried) {
    mapPosition(math, mapping, nest.indices, nest.extents, position);
    mapping.map(nest.inner.getRegionIterArgs(), carried);
    IRMapping copy = mapping;
    for (Operation &op : nest.inner.getBody()->without_terminator())
      workgroup.builder.clone(op, copy);
    return llvm::map_to_vector(nest.inner.getYieldedValues(),
                               [&](Value yielded) { return copy.lookup(yielded); });
  }

  void foldUpperHalf(const Values &shared, int64_t half) {
    OpBuilder::InsertionGuard guard(workgroup.builder);
    workgroup.enterIf(workgroup.isBelow(workgroup.thread, math.constant(half)));
    for (auto [combiner, buffer] : llvm::zip_equal(combiners, shared)) {
      Value own = workgroup.load(buffer, workgroup.thread);
      Value other = workgroup.load(buffer, math.add(workgroup.thread, math.constant(half)));
      workgroup.store(combine(combiner, own, other), buffer, workgroup.thread);
    }
  }

  Value combine(Operation *combiner, Value lhs, Value rhs) {
    Operation *copy = workgroup.builder.clone(*combiner);
    copy->setOperands({lhs, rhs});
    return copy->getResult(0);
  }

  ReductionNest nest;
  SmallVector<Operation *> combiners;
  Workgroup &workgroup;
  IndexMath &math;
  IRMapping &mapping;
};

} // namespace

bool shareReductions(scf::ParallelOp loop, Workgroup &workgroup) {
  SmallVector<Operation *> shared;
  unsigned carried = 0;
  for (scf::ForOp outer : loop.getOps<scf::ForOp>()) {
    ReductionNest nest(outer);
    if (!isWorthSharing(loop, nest) || carried + outer.getNumResults() > kMaxCarried)
      continue;
    carried += outer.getNumResults();
    shared.push_back(outer);
  }
  if (shared.empty())
    return false;

  IndexMath &math = workgroup.math;
  Value element = workgroup.enterGroupLoop(math.product(getAsOpFoldResult(loop.getUpperBound())));
  IRMapping mapping;
  mapPosition(math, mapping, loop.getInductionVars(), loop.getUpperBound(), element);
  for (Operation &op : loop.getBody()->without_terminator()) {
    if (llvm::is_contained(shared, &op))
      SharedReduction(ReductionNest(cast<scf::ForOp>(op)), workgroup, mapping).emit();
    else
      workgroup.builder.clone(op, mapping);
    // Every thread now knows the element, and one stores it.
    if (&op == shared.back())
      workgroup.enterIf(workgroup.isBelow(workgroup.thread, math.constant(1)));
  }
  return true;
}

} // namespace passlens::codegen
