// A loop whose elements each reduce over two loads, one shared by a row of elements and the other
// by a column, is a matmul whatever its indices are: a convolution's rows are its filters and its
// columns its pixels. One workgroup computes a tile of it from panels in workgroup memory.

#include "passes/codegen/Dependence.h"
#include "passes/codegen/LoopKinds.h"
#include "passes/codegen/gpu/Workgroup.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace passlens::codegen {
namespace {

using Index = Workgroup::Index;
using Values = Workgroup::Values;

constexpr int64_t kThreadsPerSide = 16;
/// A thread's elements lie in a panel in runs of this many, each of which is one load.
constexpr int64_t kRun = 4;
/// With fewer tiles than this, part of a large card has none.
constexpr double kEnoughTiles = 128;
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
  /// How many of a tile's rows, or columns, each thread computes.
  int64_t perThread = kRun;

  int64_t tileSide() const { return perThread * kThreadsPerSide; }
  /// More than a tile's side, so that a column of the panel lies in different banks.
  int64_t pitch() const { return tileSide() + kRun; }
  double tiles() const { return std::ceil(estimateSize(extents) / double(tileSide())); }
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
    chooseTile();
    reductionLength = math.product(getAsOpFoldResult(nest.extents));
    SmallVector<Index> tileCounts{math.product(getAsOpFoldResult(batch.extents))};
    for (Operand *operand : {&rows, &columns}) {
      operand->length = math.product(getAsOpFoldResult(operand->extents));
      tileCounts.push_back(math.ceilDiv(operand->length, math.constant(operand->tileSide())));
    }
    rows.lane = math.div(workgroup.thread, math.constant(kThreadsPerSide));
    columns.lane = math.mod(workgroup.thread, math.constant(kThreadsPerSide));

    SmallVector<Index> tile =
        math.delinearize(workgroup.enterGroupLoop(math.product(tileCounts)), tileCounts);
    mapPosition(math, inBatch, batch.indices, batch.extents, tile[0]);
    for (auto [operand, position] : {std::pair(&rows, tile[1]), std::pair(&columns, tile[2])}) {
      operand->origin = math.mul(position, math.constant(operand->tileSide()));
      operand->panel = workgroup.allocateShared(depth * operand->pitch(), operand->load.getType());
    }

    Values sums;
    for (auto [row, column] : ownElements())
      sums.push_back(beforeReduction(row, column).lookupOrDefault(nest.outer.getInitArgs()[0]));
    sums = addAllPanels(sums);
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

  /// A larger tile loads less for each product, if it is well filled and leaves enough tiles.
  void chooseTile() {
    auto isWide = [](Value value) {
      return !value.getType().isIntOrFloat() || value.getType().getIntOrFloatBitWidth() > 32;
    };
    if (isWide(rows.load) || isWide(columns.load) || isWide(nest.outer.getResult(0))) {
      depth = 8;
      return;
    }
    for (Operand *operand : {&columns, &rows}) {
      Operand larger = *operand;
      larger.perThread *= 2;
      double others = estimateSize(batch.extents) * (operand == &rows ? columns : rows).tiles();
      if (others * larger.tiles() < kEnoughTiles || 2 * larger.tiles() > 1.15 * operand->tiles())
        continue;
      *operand = larger;
      depth = 8;
    }
  }

  SmallVector<std::pair<int64_t, int64_t>> ownElements() const {
    SmallVector<std::pair<int64_t, int64_t>> elements;
    for (int64_t row : llvm::seq(rows.perThread))
      for (int64_t column : llvm::seq(columns.perThread))
        elements.emplace_back(row, column);
    return elements;
  }

  /// Where in a line of the panel this thread's element number `element` lies.
  Index inRuns(const Operand &operand, int64_t element) {
    return math.add(math.mul(operand.lane, math.constant(kRun)),
                    math.constant(element / kRun * kRun * kThreadsPerSide + element % kRun));
  }

  /// Where it lies in the tile. Neighbouring threads have neighbouring columns to store.
  Index inTile(const Operand &operand, int64_t element) {
    return &operand == &rows ? inRuns(rows, element)
                             : math.add(columns.lane, math.constant(element * kThreadsPerSide));
  }

  /// The place in a line of the panel for `offset` in the tile.
  Index inLine(const Operand &operand, Index offset) {
    if (&operand == &rows)
      return offset;
    AffineExpr column = builder.getAffineDimExpr(0), element = column.floorDiv(kThreadsPerSide);
    return math.apply(element.floorDiv(kRun) * (kRun * kThreadsPerSide) +
                          column % kThreadsPerSide * kRun + element % kRun,
                      offset);
  }

  void mapOperand(IRMapping &mapping, const Operand &operand, Index offset) {
    mapPosition(
        math, mapping, operand.indices, operand.extents,
        workgroup.clamp(math.add(operand.origin, offset), operand.length, operand.tileSide()));
  }

  IRMapping beforeReduction(int64_t row, int64_t column) {
    IRMapping mapping = inBatch;
    mapOperand(mapping, rows, inTile(rows, row));
    mapOperand(mapping, columns, inTile(columns, column));
    for (Operation &op : llvm::make_range(loop.getBody()->begin(), nest.outer->getIterator()))
      builder.clone(op, mapping);
    return mapping;
  }

  /// An element of a panel that this thread fills.
  struct Item {
    const Operand *operand;
    Index step, offset;
  };

  SmallVector<Item> ownItems() {
    SmallVector<Item> items;
    for (const Operand *operand : {&rows, &columns}) {
      // Neighbouring threads read neighbouring addresses.
      bool alongReduction = Dependence(nest.indices.back()).accessStride(operand->load) == 1;
      Index run = math.constant(alongReduction ? depth : operand->tileSide());
      for (int64_t round = 0; round < depth * operand->tileSide(); round += kThreads) {
        Index item = math.add(workgroup.thread, math.constant(round));
        Index step = math.div(item, run), offset = math.mod(item, run);
        if (alongReduction)
          std::swap(step, offset);
        items.push_back({operand, step, offset});
      }
    }
    return items;
  }

  Values fetch(ArrayRef<Item> items, Index first) {
    return llvm::map_to_vector(items, [&](const Item &item) {
      IRMapping mapping = inBatch;
      mapOperand(mapping, *item.operand, item.offset);
      mapPosition(math, mapping, nest.indices, nest.extents,
                  workgroup.clamp(math.add(first, item.step), reductionLength, depth));
      for (Operation *op : item.operand->slice)
        builder.clone(*op, mapping);
      return mapping.lookup(memref::LoadOp(item.operand->load).getResult());
    });
  }

  Index inPanel(const Operand &operand, Index step, Index place) {
    return math.add(math.mul(step, math.constant(operand.pitch())), place);
  }

  /// The next panels are fetched into registers while the present ones are multiplied.
  Values addAllPanels(const Values &sums) {
    SmallVector<Item> items = ownItems();
    Index zero = math.constant(0), one = math.constant(1), stride = math.constant(depth);
    Values state;
    for (const Item &item : items)
      state.push_back(arith::ConstantOp::create(
          builder, workgroup.loc,
          builder.getZeroAttr(memref::LoadOp(item.operand->load).getType())));
    // An empty reduction has nothing to fetch.
    state = workgroup.loop(zero, math.min(reductionLength, one), one, state,
                           [&](Value, ValueRange) { return fetch(items, zero); });
    llvm::append_range(state, sums);

    Index lastPanel = math.mul(math.sub(math.ceilDiv(reductionLength, stride), one), stride);
    state = workgroup.loop(zero, reductionLength, stride, state, [&](Value first, ValueRange held) {
      for (auto [item, value] : llvm::zip(items, held))
        workgroup.store(value, item.operand->panel,
                        inPanel(*item.operand, item.step, inLine(*item.operand, item.offset)));
      workgroup.barrier();
      Values next = fetch(items, math.min(math.add(first, stride), lastPanel));
      llvm::append_range(next, addPanels(first, held.drop_front(items.size())));
      workgroup.barrier();
      return next;
    });
    return Values(llvm::drop_begin(state, items.size()));
  }

  Values addPanels(Value first, ValueRange sums) {
    Index last = workgroup.clamp(math.add(first, math.constant(depth - 1)), reductionLength, depth);
    Index steps = math.add(math.sub(last, first), math.constant(1));
    return workgroup.loop(math.constant(0), steps, math.constant(1), sums,
                          [&](Value step, ValueRange carried) { return addStep(step, carried); });
  }

  Values addStep(Value step, ValueRange sums) {
    auto loadOwn = [&](const Operand &operand) {
      return llvm::map_to_vector(llvm::seq(operand.perThread), [&](int64_t element) {
        return workgroup.load(operand.panel, inPanel(operand, step, inRuns(operand, element)));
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
      if (getConstantIntValue(operand->length).value_or(1) % operand->tileSide() != 0)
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
  if (!llvm::hasSingleElement(loop.getOps<scf::ForOp>()) || findRowLoop(loop))
    return false;
  Contraction contraction(loop, *loop.getOps<scf::ForOp>().begin(), workgroup);
  if (!contraction.match())
    return false;
  contraction.emit();
  return true;
}

} // namespace passlens::codegen
