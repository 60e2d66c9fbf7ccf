#include "passes/codegen/gpu/Workgroup.h"

#include "passes/codegen/Dependence.h"
#include "passes/codegen/LoopKinds.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace passlens::codegen {

/// Every Vulkan device can launch this many along one axis.
constexpr int64_t kMaxGroups = 65535;
/// Enough to fill a large card, and few enough to launch quickly if there is little to do.
constexpr int64_t kGroupsForUnknownSize = 1024;

Workgroup::Workgroup(Operation *before)
    : builder(before), loc(before->getLoc()), math(builder, loc),
      thread(gpu::ThreadIdOp::create(builder, loc, gpu::Dimension::x)),
      group(gpu::BlockIdOp::create(builder, loc, gpu::Dimension::x)),
      groupCount(gpu::GridDimOp::create(builder, loc, gpu::Dimension::x)) {}

Value Workgroup::enterGroupLoop(Index tasks) {
  std::optional<int64_t> known = getConstantIntValue(tasks);
  groups = known ? std::clamp<int64_t>(*known, 1, kMaxGroups) : kGroupsForUnknownSize;
  auto strided = scf::ForOp::create(builder, loc, group, math.value(tasks), groupCount);
  builder.setInsertionPointToStart(strided.getBody());
  return strided.getInductionVar();
}

Workgroup::Indices Workgroup::enterThreadLoop(Index tasks, int64_t atOnce) {
  Index block = math.constant(atOnce * kThreads);
  Index first = math.add(math.mul(enterGroupLoop(math.ceilDiv(tasks, block)), block), thread);
  if (getConstantIntValue(tasks).value_or(1) % (atOnce * kThreads) != 0)
    enterIf(isBelow(first, tasks));
  Indices positions{first};
  for (int64_t copy : llvm::seq<int64_t>(1, atOnce))
    positions.push_back(
        clamp(math.add(first, math.constant(copy * kThreads)), tasks, atOnce * kThreads));
  return positions;
}

void Workgroup::runTogether(scf::ParallelOp loop, ArrayRef<Index> positions,
                            const IRMapping &outside) {
  SmallVector<IRMapping> copies(positions.size(), outside);
  for (auto [copy, position] : llvm::zip_equal(copies, positions))
    mapPosition(math, copy, loop.getInductionVars(), loop.getUpperBound(), position);
  for (Operation &op : loop.getBody()->without_terminator())
    for (IRMapping &copy : copies)
      builder.clone(op, copy);
}

Workgroup::Index Workgroup::clamp(Index position, Index length, int64_t blockSize) {
  std::optional<int64_t> known = getConstantIntValue(length);
  return known && *known % blockSize == 0 ? position
                                          : math.min(position, math.sub(length, math.constant(1)));
}

void Workgroup::enterIf(Value condition) {
  builder.setInsertionPoint(scf::IfOp::create(builder, loc, condition, false).thenYield());
}

Workgroup::Values Workgroup::loop(Index first, Index end, Index step, ValueRange inits,
                                  function_ref<Values(Value, ValueRange)> body) {
  Values bounds = math.values({first, end, step});
  auto build = [&](OpBuilder &, Location, Value index, ValueRange carried) {
    scf::YieldOp::create(builder, loc, body(index, carried));
  };
  return scf::ForOp::create(builder, loc, bounds[0], bounds[1], bounds[2], inits, build)
      .getResults();
}

Value Workgroup::isBelow(Index lhs, Index rhs) {
  Values operands = math.values({lhs, rhs});
  return arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::ult, operands[0], operands[1]);
}

Value Workgroup::allocateShared(int64_t elements, Type element) {
  auto space = builder.getAttr<gpu::AddressSpaceAttr>(gpu::AddressSpace::Workgroup);
  return memref::AllocOp::create(
      builder, loc, MemRefType::get(elements, element, MemRefLayoutAttrInterface(), space));
}

Value Workgroup::load(Value memref, Index index) {
  return memref::LoadOp::create(builder, loc, memref, math.value(index));
}

void Workgroup::store(Value value, Value memref, Index index) {
  memref::StoreOp::create(builder, loc, value, memref, math.value(index));
}

void Workgroup::barrier() { gpu::BarrierOp::create(builder, loc); }

ReductionNest::ReductionNest(scf::ForOp outer) : outer(outer) {
  for (scf::ForOp loop = outer; loop; loop = perfectlyNestedLoop(loop)) {
    inner = loop;
    indices.push_back(loop.getInductionVar());
    extents.push_back(loop.getUpperBound());
  }
}

void mapPosition(IndexMath &math, IRMapping &mapping, ValueRange indices, ValueRange extents,
                 OpFoldResult position) {
  SmallVector<OpFoldResult> folded = getAsOpFoldResult(extents);
  std::optional<SmallVector<int64_t>> known = getConstantIntValues(folded);
  double size = estimateSize(extents);
  // A GPU divides 32 bits several times as fast as 64.
  bool isNarrow = known && size > 0 && size <= INT32_MAX;
  mapping.map(indices, math.values(isNarrow ? math.delinearizeNarrow(position, *known)
                                            : math.delinearize(position, folded)));
}

double estimateSize(ValueRange extents) {
  double size = 1;
  for (Value extent : extents)
    size *= double(estimateTripCount(extent));
  return size;
}

} // namespace passlens::codegen
