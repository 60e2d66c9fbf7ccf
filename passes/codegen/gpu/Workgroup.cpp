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

Value Workgroup::enterLoop(Index first, Index end, Index step, int64_t tasksPerGroup) {
  std::optional<int64_t> tasks = getConstantIntValue(end);
  groups = tasks ? std::clamp<int64_t>(llvm::divideCeil(*tasks, tasksPerGroup), 1, kMaxGroups)
                 : kGroupsForUnknownSize;
  Values bounds = math.values({first, end, step});
  auto strided = scf::ForOp::create(builder, loc, bounds[0], bounds[1], bounds[2]);
  builder.setInsertionPointToStart(strided.getBody());
  return strided.getInductionVar();
}

Value Workgroup::enterGroupLoop(Index tasks) { return enterLoop(group, tasks, groupCount, 1); }

Value Workgroup::enterThreadLoop(Index tasks) {
  Index threads = math.constant(kThreads);
  Index first = math.add(math.mul(group, threads), thread);
  return enterLoop(first, tasks, math.mul(groupCount, threads), kThreads);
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
  mapping.map(indices, math.values(math.delinearize(position, getAsOpFoldResult(extents))));
}

double estimateSize(ValueRange extents) {
  double size = 1;
  for (Value extent : extents)
    size *= double(estimateTripCount(extent));
  return size;
}

} // namespace passlens::codegen
