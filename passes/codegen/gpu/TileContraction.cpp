// A loop whose elements each reduce over two loads, one shared by a row of elements and the other
// by a column, is a matmul whatever its indices are: a convolution's rows are its filters and its
// columns its pixels. One workgroup computes a square tile of it from panels in workgroup memory.

#include "passes/codegen/Dependence.h"
#include "passes/codegen/gpu/Workgroup.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace passlens::codegen {
namespace {

using Index = Workgroup::Index;
using Values = Workgroup::Values;

constexpr int64_t kThreadsPerSide = 16;
constexpr int64_t kElementsPerThread = 4;
constexpr int64_t kTileSide = kThreadsPerSide * kElementsPerThread;
/// One more than a tile's side, so that a column of a panel lies in different banks.
constexpr int64_t kPanelPitch = kTileSide + 1;
/// Below this, most threads of a tile would compute nothing.
constexpr double kShortestSide = 8;
static_assert(kThreadsPerSide * kThreadsPerSide == kThreads);

/// Dimensions of the parallel loop that are walked as one.
struct Axis {
  Values indices, extents;
};

/// One of the two loads, and the dimensions along which only it changes.
struct Operand : Axis {
  memref::LoadOp load;
  SetVector<Operation *> slice;
  Value panel;
  Index length, origin, lane;
};

class Contraction {
public:
  Contraction(scf::ParallelOp loop, scf::ForOp outer, Workgroup &workgroup)
      : loop(loop), nest(outer), workgroup(workgroup), builder(workgroup.builder),
        math(workgroup.math) {}

  bool match() {
    auto loads = llvm::to_vector(nest.inner.getOps<memref::LoadOp>());
    if (loads.size() != 2 || nest.outer.getNumResults() != 1 || !isNormalized(nest.outer) ||
        !llvm::all_of(nest.extents, [&](Value end) { return loop.isDefinedOutsideOfLoop(end); }))
      return false;
    // Neighbouring threads take neighbouring columns, so the last dimension should be a column.
    if (Dependence(loop.getInductionVars().back()).varies(loads[0].getResult()))
      std::swap(loads[0], loads[1]);
    rows.load = loads[0];
    columns.load = loads[1];
    for (auto [index, extent] : llvm::zip_equal(loop.getInductionVars(), loop.getUpperBound())) {
      Dependence dependence(index);
      bool inRows = dependence.varies(rows.load.getResult());
      bool inColumns = dependence.varies(columns.load.getResult());
      Axis &axis = inRows == inColumns ? batch : inRows ? rows : columns;
      axis.indices.push_back(index);
      axis.extents.push_back(extent);
    }
    return matchOperand(rows) && matchOperand(columns) && matchUpdate();
  }

  void emit() {
    reductionLength = math.product(getAsOpFoldResult(nest.extents));
    SmallVector<Index> tileCounts{math.product(getAsOpFoldResult(batch.extents))};
    for (Operand *operand : {&rows, &columns}) {
      if (operand->load.getType().getIntOrFloatBitWidth() > 32)
        depth = 8;
      operand->length = math.product(getAsOpFoldResult(operand->extents));
      tileCounts.push_back(math.ceilDiv(operand->length, math.constant(kTileSide)));
    }
    rows.lane = math.div(workgroup.thread, math.constant(kThreadsPerSide));
    columns.lane = math.mod(workgroup.thread, math.constant(kThreadsPerSide));

    SmallVector<Index> tile =
        math.delinearize(workgroup.enterGroupLoop(math.product(tileCounts)), tileCounts);
    mapPosition(math, inBatch, batch.indices, batch.extents, tile[0]);
    for (auto [operand, position] : {std::pair(&rows, tile[1]), std::pair(&columns, tile[2])}) {
      operand->origin = math.mul(position, math.constant(kTileSide));
      operand->panel = workgroup.allocateShared(depth * kPanelPitch, operand->load.getType());
    }

    Values sums;
    for (auto [row, column] : ownElements())
      sums.push_back(beforeReduction(row, column).lookupOrDefault(nest.outer.getInitArgs()[0]));
    sums =
        workgroup.loop(math.constant(0), reductionLength, math.constant(depth), sums,
                       [&](Value first, ValueRange carried) { return addPanels(first, carried); });
    for (auto [element, sum] : llvm::zip_equal(ownElements(), sums))
      finish(element.first, element.second, sum);
  }

private:
  bool matchOperand(Operand &operand) {
    Values indices = nest.indices;
    llvm::append_range(indices, batch.indices);
    llvm::append_range(indices, operand.indices);
    Type type = operand.load.getType();
    return type.isIntOrFloat() && type.getIntOrFloatBitWidth() <= 64 &&
           estimateSize(operand.extents) >= kShortestSide &&
           collectSlice(operand.load, loop, indices, operand.slice);
  }

  /// The rest of the reduction may use only the two loaded values and the accumulator.
  bool matchUpdate() {
    for (Operation &op : nest.inner.getBody()->without_terminator())
      if (!rows.slice.contains(&op) && !columns.slice.contains(&op))
        update.insert(&op);
    auto isAvailable = [&](Value value) {
      return loop.isDefinedOutsideOfLoop(value) || value == nest.inner.getRegionIterArg(0) ||
             value == rows.load.getResult() || value == columns.load.getResult() ||
             update.contains(value.getDefiningOp());
    };
    // An assertion before the reduction may be what keeps its loads in range.
    for (Operation *op = nest.outer->getPrevNode(); op; op = op->getPrevNode())
      if (!isMemoryEffectFree(op) && !isa<memref::LoadOp>(op))
        return false;
    return isAvailable(nest.inner.getYieldedValues()[0]) &&
           llvm::all_of(update, [&](Operation *op) {
             return op->getNumRegions() == 0 && isMemoryEffectFree(op) &&
                    llvm::all_of(op->getOperands(), isAvailable);
           });
  }

  static SmallVector<std::pair<int64_t, int64_t>> ownElements() {
    SmallVector<std::pair<int64_t, int64_t>> elements;
    for (int64_t row : llvm::seq(kElementsPerThread))
      for (int64_t column : llvm::seq(kElementsPerThread))
        elements.emplace_back(row, column);
    return elements;
  }

  /// Where in the tile this thread's element number `element` lies.
  Index inTile(const Operand &operand, int64_t element) {
    return math.add(operand.lane, math.constant(element * kThreadsPerSide));
  }

  /// A tile may reach past the end, where it repeats the last element.
  Index clamp(Index position, Index length, int64_t tileSize) {
    std::optional<int64_t> known = getConstantIntValue(length);
    return known && *known % tileSize == 0 ? position
                                           : math.min(position, math.sub(length, math.constant(1)));
  }

  void mapOperand(IRMapping &mapping, const Operand &operand, Index offset) {
    mapPosition(math, mapping, operand.indices, operand.extents,
                clamp(math.add(operand.origin, offset), operand.length, kTileSide));
  }

  IRMapping beforeReduction(int64_t row, int64_t column) {
    IRMapping mapping = inBatch;
    mapOperand(mapping, rows, inTile(rows, row));
    mapOperand(mapping, columns, inTile(columns, column));
    for (Operation &op : llvm::make_range(loop.getBody()->begin(), nest.outer->getIterator()))
      builder.clone(op, mapping);
    return mapping;
  }

  void fillPanel(const Operand &operand, Value first) {
    bool alongReduction = Dependence(nest.indices.back()).accessStride(operand.load) == 1;
    for (int64_t round = 0; round < depth * kTileSide; round += kThreads) {
      // Neighbouring threads read neighbouring addresses.
      Index item = math.add(workgroup.thread, math.constant(round));
      Index run = math.constant(alongReduction ? depth : kTileSide);
      Index step = math.div(item, run), offset = math.mod(item, run);
      if (alongReduction)
        std::swap(step, offset);

      IRMapping mapping = inBatch;
      mapOperand(mapping, operand, offset);
      mapPosition(math, mapping, nest.indices, nest.extents,
                  clamp(math.add(first, step), reductionLength, depth));
      for (Operation *op : operand.slice)
        builder.clone(*op, mapping);
      workgroup.store(mapping.lookup(memref::LoadOp(operand.load).getResult()), operand.panel,
                      inPanel(step, offset));
    }
  }

  Index inPanel(Index step, Index offset) {
    return math.add(math.mul(step, math.constant(kPanelPitch)), offset);
  }

  Values addPanels(Value first, ValueRange sums) {
    fillPanel(rows, first);
    fillPanel(columns, first);
    workgroup.barrier();
    Index last = clamp(math.add(first, math.constant(depth - 1)), reductionLength, depth);
    Index steps = math.add(math.sub(last, first), math.constant(1));
    Values updated =
        workgroup.loop(math.constant(0), steps, math.constant(1), sums,
                       [&](Value step, ValueRange carried) { return addStep(step, carried); });
    workgroup.barrier();
    return updated;
  }

  Values addStep(Value step, ValueRange sums) {
    auto loadOwn = [&](const Operand &operand) {
      return llvm::map_to_vector(llvm::seq(kElementsPerThread), [&](int64_t element) {
        return workgroup.load(operand.panel, inPanel(step, inTile(operand, element)));
      });
    };
    Values ofRows = loadOwn(rows), ofColumns = loadOwn(columns), updated;
    for (auto [element, sum] : llvm::zip_equal(ownElements(), sums)) {
      IRMapping mapping;
      mapping.map(rows.load.getResult(), ofRows[element.first]);
      mapping.map(columns.load.getResult(), ofColumns[element.second]);
      mapping.map(nest.inner.getRegionIterArg(0), sum);
      for (Operation *op : update)
        builder.clone(*op, mapping);
      updated.push_back(mapping.lookupOrDefault(nest.inner.getYieldedValues()[0]));
    }
    return updated;
  }

  void finish(int64_t row, int64_t column, Value sum) {
    OpBuilder::InsertionGuard guard(builder);
    for (auto [operand, element] : {std::pair(&rows, row), std::pair(&columns, column)})
      if (getConstantIntValue(operand->length).value_or(1) % kTileSide != 0)
        workgroup.enterIf(workgroup.isBelow(math.add(operand->origin, inTile(*operand, element)),
                                            operand->length));
    IRMapping mapping = beforeReduction(row, column);
    mapping.map(nest.outer.getResult(0), sum);
    for (Operation &op : llvm::make_range(std::next(nest.outer->getIterator()),
                                          loop.getBody()->getTerminator()->getIterator()))
      builder.clone(op, mapping);
  }

  scf::ParallelOp loop;
  ReductionNest nest;
  Workgroup &workgroup;
  OpBuilder &builder;
  IndexMath &math;

  Axis batch;
  Operand rows, columns;
  SetVector<Operation *> update;

  /// The steps of the reduction that one pair of panels holds. They must fit in 16 KiB.
  int64_t depth = 16;
  Index reductionLength;
  IRMapping inBatch;
};

} // namespace

bool tileContraction(scf::ParallelOp loop, Workgroup &workgroup) {
  if (!llvm::hasSingleElement(loop.getOps<scf::ForOp>()))
    return false;
  Contraction contraction(loop, *loop.getOps<scf::ForOp>().begin(), workgroup);
  if (!contraction.match())
    return false;
  contraction.emit();
  return true;
}

} // namespace passlens::codegen
