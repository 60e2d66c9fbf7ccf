#include "passes/codegen/Cleanup.h"
#include "passes/codegen/Dependence.h"
#include "passes/codegen/IndexMath.h"
#include "passes/codegen/LoopKinds.h"
#include "passes/codegen/Passes.h"
#include "passes/codegen/cpu/TilePlan.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_CPUTILELOOPS
#include "passes/codegen/Passes.h.inc"

namespace {

using Indices = SmallVector<OpFoldResult>;

/// Builds the tiled form of one loop: a parallel loop over tasks; in a task, a loop over the tiles
/// that share a packed operand; in a tile, the loops to unroll and then the one to vectorize.
class Tiler {
public:
  Tiler(scf::ParallelOp loop, const TilePlan &plan)
      : loop(loop), plan(plan), builder(loop), loc(loop.getLoc()), math(builder, loc),
        extents(getAsOpFoldResult(loop.getUpperBound())) {}

  void run() {
    bool keepScalarLoop = plan.vectorDim && !getConstantIntValue(extents[*plan.vectorDim]);
    if (keepScalarLoop)
      enterIfTileFits();
    for (auto [extent, size] : llvm::zip_equal(extents, plan.sizes))
      tileCounts.push_back(math.ceilDiv(extent, math.constant(size)));

    IRMapping mapping;
    Indices element = enterTile(enterTask());
    mapping.map(loop.getInductionVars(), math.values(element));
    for (Operation &op : loop.getBody()->without_terminator())
      builder.clone(op, mapping);
    if (scf::ForOp reduction = plan.vectorReduction)
      mapping.lookup(reduction.getOperation())
          ->setAttr(kVectorizeAttr, builder.getI64IntegerAttr(plan.lanes));
    if (!keepScalarLoop)
      loop.erase();
  }

private:
  void enterIfTileFits() {
    Value fits = arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::sge,
                                       math.value(extents[*plan.vectorDim]),
                                       math.value(math.constant(plan.lanes)));
    auto choice = scf::IfOp::create(builder, loc, fits, /*withElseRegion=*/true);
    loop->moveBefore(choice.elseYield());
    builder.setInsertionPoint(choice.thenYield());
  }

  Value enterLoop(OpFoldResult first, OpFoldResult end, StringRef mark, Attribute value) {
    SmallVector<Value> bounds = math.values({first, end, math.constant(1)});
    auto inner = scf::ForOp::create(builder, loc, bounds[0], bounds[1], bounds[2]);
    inner->setAttr(mark, value);
    builder.setInsertionPointToStart(inner.getBody());
    return inner.getInductionVar();
  }

  ValueRange enterParallel(const Indices &counts) {
    SmallVector<Value> zeros(counts.size(), math.value(math.constant(0)));
    SmallVector<Value> ones(counts.size(), math.value(math.constant(1)));
    auto tasks = scf::ParallelOp::create(builder, loc, zeros, math.values(counts), ones);
    builder.setInsertionPointToStart(tasks.getBody());
    return tasks.getBody()->getArguments();
  }

  /// Even shares of the tiles that reuse a packed operand, and enough of them to occupy threads.
  static int64_t tilesPerPack(OpFoldResult sharing, OpFoldResult packs) {
    constexpr int64_t kFewestTiles = 16, kWantedTasks = 16;
    std::optional<int64_t> tiles = getConstantIntValue(sharing);
    if (!tiles)
      return kMaxTilesPerPack;
    int64_t wanted = *tiles * getConstantIntValue(packs).value_or(kWantedTasks) / kWantedTasks;
    int64_t most = std::clamp(wanted, kFewestTiles, kMaxTilesPerPack);
    return llvm::divideCeil(*tiles, llvm::divideCeil(*tiles, most));
  }

  /// Returns the position of the current tile among the tiles.
  Indices enterTask() {
    if (plan.reuseDims.empty())
      return getAsOpFoldResult(enterParallel(tileCounts));

    Indices sharingCounts, taskCounts;
    for (auto [dim, count] : llvm::enumerate(tileCounts))
      (llvm::is_contained(plan.reuseDims, dim) ? sharingCounts : taskCounts).push_back(count);
    OpFoldResult sharing = math.product(sharingCounts);
    OpFoldResult share = math.constant(tilesPerPack(sharing, math.product(taskCounts)));
    taskCounts.insert(taskCounts.begin(), math.ceilDiv(sharing, share));
    ValueRange task = enterParallel(taskCounts);

    OpFoldResult first = math.mul(task.front(), share);
    OpFoldResult count = math.min(math.sub(sharing, first), share);
    Value next = enterLoop(math.constant(0), count, kPackAttr, builder.getUnitAttr());
    Indices shared = math.delinearize(math.add(first, next), sharingCounts);

    Indices tile = getAsOpFoldResult(task.drop_front());
    for (auto [dim, index] : llvm::zip_equal(plan.reuseDims, shared))
      tile.insert(tile.begin() + dim, index);
    return tile;
  }

  /// Returns the position of the current element.
  Indices enterTile(const Indices &tile) {
    Indices element;
    for (auto [dim, index, size, extent] : llvm::enumerate(tile, plan.sizes, extents)) {
      OpFoldResult origin = math.mul(index, math.constant(size));
      std::optional<int64_t> known = getConstantIntValue(extent);
      if (known ? *known % size != 0 : dim == plan.vectorDim)
        origin = math.min(origin, math.sub(extent, math.constant(size)));
      element.push_back(origin);
    }

    OpFoldResult zero = math.constant(0);
    for (auto [dim, index, size, extent] : llvm::enumerate(element, plan.sizes, extents)) {
      if (size == 1 || dim == plan.vectorDim)
        continue;
      index =
          math.add(index, enterLoop(zero, math.constant(size), kUnrollAttr, builder.getUnitAttr()));
      // A dynamic extent may be smaller than the tile, so its last row is repeated instead.
      if (!getConstantIntValue(extent))
        index = math.min(index, math.sub(extent, math.constant(1)));
    }
    if (plan.vectorDim) {
      Value lane = enterLoop(zero, math.constant(plan.lanes), kVectorizeAttr,
                             builder.getI64IntegerAttr(plan.lanesPerVector));
      element[*plan.vectorDim] = math.add(element[*plan.vectorDim], lane);
    }
    return element;
  }

  scf::ParallelOp loop;
  const TilePlan &plan;
  OpBuilder builder;
  Location loc;
  IndexMath math;
  Indices extents, tileCounts;
};

/// The size of the target's vector registers, or that of SSE and NEON if it does not say.
unsigned targetVectorBytes(func::FuncOp kernel) {
  auto variant = kernel->getParentOfType<hal::ExecutableVariantOp>();
  DictionaryAttr configuration = variant ? variant.getTarget().getConfiguration() : nullptr;
  auto size = configuration ? configuration.getAs<IntegerAttr>("native_vector_size") : nullptr;
  return size ? std::clamp<int64_t>(size.getValue().getSExtValue(), 1, 64) : 16;
}

/// Rows are taken one at a time, which keeps each in the cache from one sweep to the next.
void vectorizeReductions(scf::ParallelOp rows, unsigned vectorBytes) {
  for (scf::ForOp sweep : rows.getOps<scf::ForOp>()) {
    if (findCombiners(sweep).empty())
      continue;
    // Several vectors at once hide the latency of the accumulator.
    int64_t native = vectorBytes * 8 / std::max(32U, sweep.getType(0).getIntOrFloatBitWidth());
    int64_t length = estimateTripCount(sweep.getUpperBound()), lanes = 4 * native;
    while (lanes > native && length % lanes >= native)
      lanes /= 2;
    if (lanes > 1)
      sweep->setAttr(kVectorizeAttr, Builder(sweep).getI64IntegerAttr(lanes));
  }
}

struct CpuTileLoopsPass : impl::CpuTileLoopsBase<CpuTileLoopsPass> {
  using Base::Base;

  void runOnOperation() override {
    func::FuncOp kernel = getOperation();
    unsigned bytes = vectorBytes ? vectorBytes : targetVectorBytes(kernel);
    for (scf::ParallelOp loop : llvm::to_vector(kernel.getOps<scf::ParallelOp>())) {
      if (!isRepeatable(loop))
        continue;
      if (scf::ParallelOp row = findRowLoop(loop)) {
        vectorizeReductions(loop, bytes);
        loop = row;
      }
      TilePlan plan = planTiles(loop, bytes);
      if (plan.lanes > 1)
        Tiler(loop, plan).run();
    }
    cleanUp(kernel);
  }
};

} // namespace
} // namespace passlens::codegen
