// A team of threads computes one element, or one row of them. Its threads each reduce a strided
// share, and then combine their results in workgroup memory.

#include "passes/codegen/Dependence.h"
#include "passes/codegen/LoopKinds.h"
#include "passes/codegen/gpu/Workgroup.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace passlens::codegen {
namespace {

using Index = Workgroup::Index;
using Values = Workgroup::Values;

/// With fewer elements than this, a thread for each leaves most of a card idle.
constexpr double kFewElements = 4096;
/// Each carried value takes up to 2.2 KiB of the 16 KiB of workgroup memory.
constexpr unsigned kMaxCarried = 7;
/// Loads in flight for each thread, which hide the latency of memory.
constexpr int64_t kUnroll = 4;
/// A share of up to this many elements needs no loop, and stays in registers for the next sweep.
constexpr int64_t kLongestStraightShare = 16;
/// The smallest team reads whole cache lines.
constexpr int64_t kSmallestTeam = 32;
/// How many partial results one thread combines.
constexpr int64_t kFanIn = 16;

bool isWorthSharing(scf::ParallelOp loop, ReductionNest &nest) {
  if (!isNormalized(nest.outer) || findCombiners(nest.inner).empty() ||
      !llvm::all_of(nest.extents, [&](Value end) { return loop.isDefinedOutsideOfLoop(end); }))
    return false;
  double length = estimateSize(nest.extents), elements = estimateSize(loop.getUpperBound());
  if (length < 2 * kSmallestTeam)
    return false;
  // Threads that walk along the reduction together must read neighbouring elements.
  Dependence along(nest.inner.getInductionVar());
  bool coalesces = llvm::all_of(nest.inner.getOps<memref::LoadOp>(), [&](memref::LoadOp load) {
    return along.accessStride(load).value_or(2) <= 1;
  });
  return coalesces || findRowLoop(loop) || (elements < kFewElements && length > elements);
}

/// Small teams combine less, as long as there are threads enough to fill a card.
int64_t chooseTeamSize(scf::ParallelOp loop, double length) {
  constexpr double enoughThreads = 1 << 17;
  // A team that fails an assertion skips the barriers, at which the others would wait.
  if (!loop.getOps<cf::AssertOp>().empty())
    return kThreads;
  double elements = estimateSize(loop.getUpperBound());
  int64_t size = kSmallestTeam;
  while (size < kThreads && (length > double(size * kLongestStraightShare) ||
                             (elements * double(size) < enoughThreads && length > double(size))))
    size *= 2;
  return size;
}

/// Neighbouring threads that work on the same element.
struct Team {
  Team(Workgroup &workgroup, int64_t size)
      : workgroup(workgroup), math(workgroup.math), size(size),
        number(size == kThreads ? math.constant(0)
                                : math.div(workgroup.thread, math.constant(size))),
        lane(math.sub(workgroup.thread, math.mul(number, math.constant(size)))) {}

  /// Goes through this thread's share of `length` positions, several at a time.
  Values sweep(Index length, Values carried, function_ref<Values(ArrayRef<Index>, Values)> visit) {
    auto visitFrom = [&](Index first, int64_t count, ValueRange values) {
      auto positions = llvm::map_to_vector(llvm::seq(count), [&](int64_t copy) {
        return math.add(first, math.constant(copy * size));
      });
      return visit(positions, values);
    };
    auto loop = [&](Index first, Index end, int64_t count) {
      if (!isEqualConstantIntOrValue(first, end))
        carried = workgroup.loop(
            math.add(first, lane), end, math.constant(count * size), carried,
            [&](Value position, ValueRange values) { return visitFrom(position, count, values); });
    };
    std::optional<int64_t> known = getConstantIntValue(length);
    bool isStraight = known && *known / size <= kLongestStraightShare;
    Index chunk = math.constant(isStraight ? size : kUnroll * size);
    Index whole = math.mul(math.div(length, chunk), chunk);
    if (isStraight)
      carried = visitFrom(lane, *known / size, carried);
    else
      loop(math.constant(0), whole, kUnroll);
    loop(whole, length, 1);
    return carried;
  }

  Workgroup &workgroup;
  IndexMath &math;
  int64_t size;
  Index number, lane;
};

class SharedReduction {
public:
  SharedReduction(ReductionNest nest, Team &team, IRMapping &mapping)
      : nest(std::move(nest)), combiners(findCombiners(this->nest.inner)), team(team),
        workgroup(team.workgroup), math(workgroup.math), mapping(mapping) {}

  /// Leaves the result in every thread of the team. Each barrier also keeps the next element from
  /// overwriting the buffers that were filled before the other.
  void emit() {
    Values ofThreads, ofSets;
    for (Value partial : reduceOwnShare()) {
      ofThreads.push_back(workgroup.allocateShared(kThreads, partial.getType()));
      ofSets.push_back(workgroup.allocateShared(kThreads / kFanIn, partial.getType()));
      workgroup.store(partial, ofThreads.back(), workgroup.thread);
    }
    workgroup.barrier();
    combineSets(ofThreads, ofSets);
    workgroup.barrier();
    int64_t sets = team.size / kFanIn;
    for (auto [combiner, buffer, init, result] :
         llvm::zip_equal(combiners, ofSets, nest.outer.getInitArgs(), nest.outer.getResults()))
      mapping.map(result, combine(combiner, mapping.lookupOrDefault(init),
                                  combineRun(combiner, buffer, team.number, sets)));
  }

private:
  Values reduceOwnShare() {
    Values neutrals;
    for (Operation *combiner : combiners)
      neutrals.push_back(
          arith::ConstantOp::create(workgroup.builder, workgroup.loc, neutralElement(combiner)));
    return team.sweep(math.product(getAsOpFoldResult(nest.extents)), neutrals,
                      [&](ArrayRef<Index> positions, Values partials) {
                        for (Index position : positions)
                          partials = step(position, partials);
                        return partials;
                      });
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

  void combineSets(const Values &ofThreads, const Values &ofSets) {
    OpBuilder::InsertionGuard guard(workgroup.builder);
    Value set = workgroup.thread;
    workgroup.enterIf(workgroup.isBelow(set, math.constant(kThreads / kFanIn)));
    for (auto [combiner, from, to] : llvm::zip_equal(combiners, ofThreads, ofSets))
      workgroup.store(combineRun(combiner, from, set, kFanIn), to, set);
  }

  /// Combines run number `run` of `buffer` pairwise. Its `length` is a power of two.
  Value combineRun(Operation *combiner, Value buffer, Index run, int64_t length) {
    Index first = math.mul(run, math.constant(length));
    Values values;
    for (int64_t offset : llvm::seq(length))
      values.push_back(workgroup.load(buffer, math.add(first, math.constant(offset))));
    for (int64_t half = length / 2; half > 0; half /= 2)
      for (int64_t index : llvm::seq(half))
        values[index] = combine(combiner, values[index], values[index + half]);
    return values.front();
  }

  Value combine(Operation *combiner, Value lhs, Value rhs) {
    Operation *copy = workgroup.builder.clone(*combiner);
    copy->setOperands({lhs, rhs});
    return copy->getResult(0);
  }

  ReductionNest nest;
  SmallVector<Operation *> combiners;
  Team &team;
  Workgroup &workgroup;
  IndexMath &math;
  IRMapping &mapping;
};

} // namespace

bool shareReductions(scf::ParallelOp loop, Workgroup &workgroup) {
  SmallVector<Operation *> shared;
  unsigned carried = 0;
  double length = 0;
  for (scf::ForOp outer : loop.getOps<scf::ForOp>()) {
    ReductionNest nest(outer);
    if (!isWorthSharing(loop, nest) || carried + outer.getNumResults() > kMaxCarried)
      continue;
    carried += outer.getNumResults();
    length = std::max(length, estimateSize(nest.extents));
    shared.push_back(outer);
  }
  if (shared.empty())
    return false;

  IndexMath &math = workgroup.math;
  Team team(workgroup, chooseTeamSize(loop, length));
  Index elements = math.product(getAsOpFoldResult(loop.getUpperBound()));
  Index teams = math.constant(kThreads / team.size);
  Index first = math.mul(workgroup.enterGroupLoop(math.ceilDiv(elements, teams)), teams);
  IRMapping mapping;
  mapPosition(math, mapping, loop.getInductionVars(), loop.getUpperBound(),
              workgroup.clamp(math.add(first, team.number), elements, kThreads / team.size));
  scf::ParallelOp row = findRowLoop(loop);
  for (Operation &op : loop.getBody()->without_terminator()) {
    if (llvm::is_contained(shared, &op))
      SharedReduction(ReductionNest(cast<scf::ForOp>(op)), team, mapping).emit();
    else if (&op == row)
      team.sweep(getAsOpFoldResult(row.getUpperBound().front()), {},
                 [&](ArrayRef<Index> positions, const Values &) {
                   workgroup.runTogether(row, positions, mapping);
                   return Values();
                 });
    else
      workgroup.builder.clone(op, mapping);
    // Every thread now knows the element, and one stores it.
    if (&op == shared.back() && !row)
      workgroup.enterIf(workgroup.isBelow(team.lane, math.constant(1)));
  }
  return true;
}

} // namespace passlens::codegen
