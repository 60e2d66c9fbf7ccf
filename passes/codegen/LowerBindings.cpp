#include "passes/codegen/Cleanup.h"
#include "passes/codegen/Passes.h"
#include "passes/flow/Flow.h"
#include "passes/flow/transforms/ConvertElements.h"
#include "passes/stream/Stream.h"
#include "passes/util/Rewriting.h"
#include "passes/util/Storage.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_LOWERBINDINGS
#include "passes/codegen/Passes.h.inc"

namespace {

/// The type in which an element lies in memory. LLVM would pack a vector of i1 into bits.
Type storedType(Type element) {
  if (!element.isInteger() || element.getIntOrFloatBitWidth() == 8 * util::storageBytes(element))
    return element;
  return IntegerType::get(element.getContext(), 8 * util::storageBytes(element));
}

template <typename CastOp>
Value convertUnlessSame(OpBuilder &builder, Location loc, Value tensor, Type element) {
  return getElementTypeOrSelf(tensor) == element
             ? tensor
             : flow::convertElements<CastOp>(builder, loc, tensor, element);
}

void lowerLoad(flow::DispatchTensorLoadOp load, Value memref) {
  OpBuilder builder(load);
  Location loc = load.getLoc();
  Type stored = getElementTypeOrSelf(memref);
  Value tensor = bufferization::ToTensorOp::create(
      builder, loc, memref::getTensorTypeFromMemRefType(memref.getType()), memref,
      /*restrict=*/true);
  if (!load.isWhole())
    tensor = tensor::ExtractSliceOp::create(builder, loc, load.getType().clone(stored), tensor,
                                            load.getMixedOffsets(), load.getMixedSizes(),
                                            load.getMixedStrides());
  load.replaceAllUsesWith(
      convertUnlessSame<arith::TruncIOp>(builder, loc, tensor, load.getType().getElementType()));
}

void lowerStore(flow::DispatchTensorStoreOp store, Value memref) {
  OpBuilder builder(store);
  Location loc = store.getLoc();
  if (!store.isWhole())
    memref = memref::SubViewOp::create(builder, loc, memref, store.getMixedOffsets(),
                                       store.getMixedSizes(), store.getMixedStrides());
  Value stored = convertUnlessSame<arith::ExtUIOp>(
      builder, loc, util::restoreUnitDims(builder, loc, store.getValue(), store.getStaticSizes()),
      getElementTypeOrSelf(memref));
  bufferization::MaterializeInDestinationOp::create(builder, loc, Type(), stored, memref,
                                                    /*restrict=*/false, /*writable=*/true);
}

LogicalResult lowerSubspan(stream::BindingSubspanOp subspan) {
  auto bound = dyn_cast<flow::DispatchTensorType>(subspan.getType());
  if (!bound || !util::isStorable(bound.getTensorType().getElementType()))
    return subspan.emitError("a binding must be a tensor of integers, floats or complex numbers");
  RankedTensorType tensor = bound.getTensorType();
  OpBuilder builder(subspan);
  Value memref = memref::ViewOp::create(
      builder, subspan.getLoc(),
      MemRefType::get(tensor.getShape(), storedType(tensor.getElementType())),
      subspan->getOperand(0), subspan->getOperand(1), subspan->getOperands().drop_front(2));

  for (Operation *user : llvm::make_early_inc_range(subspan->getUsers())) {
    if (auto load = dyn_cast<flow::DispatchTensorLoadOp>(user))
      lowerLoad(load, memref);
    else if (auto store = dyn_cast<flow::DispatchTensorStoreOp>(user))
      lowerStore(store, memref);
    else
      return user->emitError("only flow.dispatch.tensor.load and .store may use a binding");
    user->erase();
  }
  subspan.erase();
  return success();
}

struct LowerBindingsPass : impl::LowerBindingsBase<LowerBindingsPass> {
  void runOnOperation() override {
    func::FuncOp kernel = getOperation();
    if (kernel.isExternal())
      return;
    Builder builder(&getContext());
    SmallVector<stream::BindingSubspanOp> subspans;
    kernel.walk([&](stream::BindingSubspanOp subspan) { subspans.push_back(subspan); });
    for (BlockArgument argument : kernel.getArguments())
      if (isa<stream::BindingType>(argument.getType()))
        argument.setType(MemRefType::get(ShapedType::kDynamic, builder.getI8Type()));
    kernel.setType(
        builder.getFunctionType(kernel.front().getArgumentTypes(), kernel.getResultTypes()));

    for (stream::BindingSubspanOp subspan : subspans)
      if (failed(lowerSubspan(subspan)))
        return signalPassFailure();

    // We do not carry a dispatch's workload, so such a kernel would do only part of its work.
    WalkResult search = kernel.walk([](Operation *op) -> WalkResult {
      if (!isa<flow::DispatchWorkgroupIdOp, flow::DispatchWorkgroupCountOp,
               flow::DispatchWorkgroupSizeOp>(op))
        return WalkResult::advance();
      return op->emitError("a kernel cannot split its own work; write the whole computation on "
                           "tensors, and codegen will split it");
    });
    if (search.wasInterrupted())
      return signalPassFailure();
    cleanUp(kernel);
  }
};

} // namespace
} // namespace passlens::codegen
