#include "core/runtime/GpuKernel.h"
#include "passes/codegen/Kernels.h"
#include "passes/codegen/gpu/Passes.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_GPUOUTLINEKERNELS
#include "passes/codegen/gpu/Passes.h.inc"

gpu::GPUFuncOp outlinedKernel(gpu::GPUModuleOp module) {
  auto kernel = module.lookupSymbol<gpu::GPUFuncOp>(runtime::gpuEntryPoint);
  bool isOurs = kernel && gpuApiOf(module) && kernel.getNumArguments() >= runtime::FirstBindingSlot;
  return isOurs ? kernel : nullptr;
}

namespace {

Value unpackScalar(OpBuilder &builder, Value slot, Type type) {
  Location loc = slot.getLoc();
  if (type.isIndex())
    return arith::IndexCastOp::create(builder, loc, type, slot);
  if (unsigned bits = type.getIntOrFloatBitWidth(); bits < 64)
    slot = arith::TruncIOp::create(builder, loc, builder.getIntegerType(bits), slot);
  return builder.createOrFold<arith::BitcastOp>(loc, type, slot);
}

/// Copies in the constants that `function` reads, since a gpu.module cannot see outside itself.
LogicalResult copyGlobals(gpu::GPUFuncOp function, ModuleOp outside) {
  OpBuilder builder(function);
  SetVector<Operation *> globals;
  WalkResult walk = function.walk([&](Operation *op) -> WalkResult {
    if (isa<CallOpInterface>(op))
      return op->emitError("a GPU kernel cannot call a function; inline it, or use the CPU");
    if (auto read = dyn_cast<memref::GetGlobalOp>(op))
      globals.insert(outside.lookupSymbol(read.getNameAttr()));
    return WalkResult::advance();
  });
  for (Operation *global : globals)
    builder.clone(*global);
  return failure(walk.wasInterrupted());
}

LogicalResult outline(func::FuncOp kernel) {
  if (failed(checkParameters(kernel)))
    return failure();
  if (unsigned most = runtime::maxGpuSlots - runtime::FirstBindingSlot;
      kernel.getNumArguments() > most)
    return kernel.emitError() << "a GPU kernel takes at most " << most
                              << " tensors and scalars; split this op, or run it on the CPU";

  OpBuilder builder(kernel);
  Location loc = kernel.getLoc();
  Type bytes = bindingType(kernel.getContext()), slot = builder.getI64Type();
  auto isBinding = [&](Value value) { return value.getType() == bytes; };
  auto parameters = llvm::filter_to_vector(kernel.getArguments(), isBinding);
  llvm::copy_if(kernel.getArguments(), std::back_inserter(parameters), std::not_fn(isBinding));
  SmallVector<Type> types(runtime::FirstBindingSlot, bytes);
  types[runtime::ScratchShareSlot] = slot;
  for (Value parameter : parameters)
    types.push_back(parameter.getType() == bytes ? bytes : slot);

  auto module = gpu::GPUModuleOp::create(builder, loc, kernel.getSymName());
  builder.setInsertionPointToStart(module.getBody());
  auto function = gpu::GPUFuncOp::create(builder, loc, runtime::gpuEntryPoint,
                                         builder.getFunctionType(types, {}));
  function->setAttr(gpu::GPUDialect::getKernelFuncAttrName(), builder.getUnitAttr());
  function.setKnownBlockSize(ArrayRef<int32_t>{runtime::gpuWorkgroupSize, 1, 1});

  builder.setInsertionPointToStart(&function.front());
  for (auto [parameter, passed] :
       llvm::zip_equal(parameters, function.getArguments().drop_front(runtime::FirstBindingSlot)))
    parameter.replaceAllUsesWith(
        passed.getType() == bytes ? passed : unpackScalar(builder, passed, parameter.getType()));
  kernel.front().getTerminator()->erase();
  function.front().getOperations().splice(function.front().end(), kernel.front().getOperations());
  builder.setInsertionPointToEnd(&function.front());
  gpu::ReturnOp::create(builder, loc);
  kernel.erase();
  return copyGlobals(function, cast<ModuleOp>(module->getParentOp()));
}

struct GpuOutlineKernelsPass : impl::GpuOutlineKernelsBase<GpuOutlineKernelsPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!gpuApiOf(module))
      return markAllAnalysesPreserved();
    for (auto exported : module->getParentRegion()->getOps<hal::ExecutableExportOp>()) {
      func::FuncOp kernel = takeDistributedKernel(exported, "passlens-gpu-map-loops");
      if (!kernel || failed(outline(kernel)))
        return signalPassFailure();
    }
    for (Operation &op : llvm::make_early_inc_range(module.getOps()))
      if (!isa<gpu::GPUModuleOp>(op))
        op.erase();
  }
};

} // namespace
} // namespace passlens::codegen
