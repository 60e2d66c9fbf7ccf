#include "passes/flow/transforms/ConvertElements.h"
#include "passes/flow/transforms/Kernels.h"
#include "passes/flow/transforms/Passes.h"
#include "passes/flow/transforms/ResolveExtents.h"
#include "passes/util/Extents.h"
#include "passes/util/Rewriting.h"

#include "mlir/Dialect/Tensor/Utils/Utils.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace passlens::flow {

#define GEN_PASS_DEF_ISOLATEDISPATCHES
#include "passes/flow/transforms/Passes.h.inc"

namespace {

/// Larger constants stay outside, so that kernels that differ only in their weights are the same.
bool isCopiedConstant(Value value) {
  Attribute constant;
  return matchPattern(value, m_Constant(&constant)) &&
         (!isa<TensorType>(value.getType()) ||
          (isa<SplatElementsAttr>(constant) && getElementTypeOrSelf(value).isIntOrIndexOrFloat()));
}

/// Returns what the body should use for `value` if a dispatch cannot or need not pass it, or null.
Value rebuildInside(DispatchRegionOp region, Value value) {
  Location loc = region.getLoc();
  OpBuilder outside(region), inside = OpBuilder::atBlockBegin(&region.getBody().front());
  if (isCopiedConstant(value))
    return inside.clone(*value.getDefiningOp())->getResult(0);
  if (isa<ComplexType>(value.getType())) {
    Value real = complex::ReOp::create(outside, loc, value);
    Value imaginary = complex::ImOp::create(outside, loc, value);
    return complex::CreateOp::create(inside, loc, value.getType(), real, imaginary);
  }
  if (!isIndexTensor(value.getType()))
    return nullptr;
  SmallVector<Value> dims = tensor::createDynamicDimValues(outside, loc, value);
  Value passed = TensorBitcastOp::create(
      outside, loc, cast<RankedTensorType>(value.getType()).clone(outside.getI64Type()), value,
      dims, dims);
  return convertElements<arith::IndexCastOp>(inside, loc, passed, inside.getIndexType());
}

void isolate(DispatchRegionOp region) {
  Location loc = region.getLoc();
  Block &body = region.getBody().front();
  SmallVector<OpOperand *> uses;
  visitUsedValuesDefinedAbove(region.getBody(), region.getBody(),
                              [&](OpOperand *use) { uses.push_back(use); });
  DenseMap<Value, Value> rebuilt;
  for (OpOperand *use : uses) {
    auto [entry, isNew] = rebuilt.try_emplace(use->get());
    if (isNew)
      entry->second = rebuildInside(region, use->get());
    if (entry->second)
      use->set(entry->second);
  }

  OpBuilder builder(body.getTerminator());
  SmallVector<Value> stored = body.getTerminator()->getOperands();
  for (Value &value : stored)
    if (isIndexTensor(value.getType()))
      value = convertElements<arith::IndexCastOp>(builder, loc, value, builder.getI64Type());

  builder.setInsertionPoint(region);
  auto ops = llvm::to_vector(llvm::make_pointer_range(body.without_terminator()));
  DispatchWorkgroupsOp dispatch = buildDispatch(builder, loc, ops, stored, region.getResultDims());
  util::carryAttributes(region, dispatch);
  for (auto [before, after, dims] :
       llvm::zip(region.getResults(), dispatch.getResults(),
                 util::splitExtents(region.getResultTypes(), region.getResultDims())))
    before.replaceAllUsesWith(
        builder.createOrFold<TensorBitcastOp>(loc, before.getType(), after, dims, dims));
  region.erase();
}

struct IsolateDispatchesPass : impl::IsolateDispatchesBase<IsolateDispatchesPass> {
  void runOnOperation() override {
    getOperation()->walk(isolate);
    resolveExtents(getOperation());
    eraseDeadOps(getOperation());
  }
};

} // namespace
} // namespace passlens::flow
