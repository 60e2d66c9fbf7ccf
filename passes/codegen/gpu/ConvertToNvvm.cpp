#include "passes/codegen/Kernels.h"
#include "passes/codegen/gpu/Passes.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ComplexToLLVM/ComplexToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/GPUToNVVM/GPUToNVVMPass.h"
#include "mlir/Conversion/IndexToLLVM/IndexToLLVM.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_GPUCONVERTTONVVM
#include "passes/codegen/gpu/Passes.h.inc"

namespace {

OpPassManager preparation() {
  OpPassManager manager(gpu::GPUModuleOp::getOperationName());
  manager.addPass(memref::createExpandStridedMetadataPass());
  manager.addPass(createLowerAffinePass());
  manager.addPass(createSCFToControlFlowPass());
  return manager;
}

/// Only a memref of static shape can be passed as a bare pointer. A binding's size is never read.
void hideBindingSizes(gpu::GPUFuncOp kernel) {
  auto builder = OpBuilder::atBlockBegin(&kernel.front());
  MemRefType bytes = bindingType(kernel.getContext());
  SmallVector<Type> types(kernel.getArgumentTypes());
  for (auto [type, argument] : llvm::zip(types, kernel.getArguments())) {
    if (type != bytes)
      continue;
    type = bytes.clone(ArrayRef<int64_t>{1});
    argument.setType(type);
    auto cast = memref::CastOp::create(builder, argument.getLoc(), bytes, argument);
    argument.replaceAllUsesExcept(cast, cast);
  }
  kernel.setFunctionType(builder.getFunctionType(types, {}));
}

LogicalResult convert(gpu::GPUModuleOp module) {
  MLIRContext *context = module.getContext();
  LowerToLLVMOptions options(context);
  options.useBarePtrCallConv = true;
  LLVMTypeConverter types(context, options);
  configureGpuToNVVMTypeConverter(types);

  RewritePatternSet patterns(context);
  // Benefit 0 ranks its calls to libdevice below the intrinsics.
  populateGpuToNVVMConversionPatterns(types, patterns, /*benefit=*/0);
  populateMathToLLVMConversionPatterns(types, patterns);
  populateComplexToLLVMConversionPatterns(types, patterns);
  populateFinalizeMemRefToLLVMConversionPatterns(types, patterns);
  arith::populateArithToLLVMConversionPatterns(types, patterns);
  cf::populateControlFlowToLLVMConversionPatterns(types, patterns);
  index::populateIndexToLLVMConversionPatterns(types, patterns);
  ub::populateUBToLLVMConversionPatterns(types, patterns);

  ConversionTarget target(*context);
  target.addLegalDialect<LLVM::LLVMDialect, NVVM::NVVMDialect>();
  target.addLegalOp<gpu::GPUModuleOp>();
  if (failed(applyFullConversion(module, target, std::move(patterns))))
    return failure();
  for (auto function : module.getOps<LLVM::LLVMFuncOp>())
    if (function.isExternal())
      return function.emitError() << "this kernel needs " << function.getName()
                                  << ", which CUDA's driver lacks; run it on the CPU";
  return success();
}

void addHints(gpu::GPUModuleOp module) {
  // Lets four neighbours in workgroup memory be read by one instruction.
  for (auto shared : module.getOps<LLVM::GlobalOp>())
    shared.setAlignment(16);
  // Leaves registers for a second workgroup, which computes while the first waits at a barrier.
  for (auto kernel : module.getOps<LLVM::LLVMFuncOp>())
    kernel->setAttr(NVVM::NVVMDialect::getMinctasmAttrName(), Builder(kernel).getI32IntegerAttr(2));
}

struct GpuConvertToNvvmPass : impl::GpuConvertToNvvmBase<GpuConvertToNvvmPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    preparation().getDependentDialects(registry);
  }

  void runOnOperation() override {
    gpu::GPUFuncOp kernel = outlinedKernel(getOperation());
    if (!kernel || gpuApiOf(kernel) != GpuApi::Cuda)
      return markAllAnalysesPreserved();
    OpPassManager prepare = preparation();
    if (failed(runPipeline(prepare, getOperation())))
      return signalPassFailure();
    hideBindingSizes(kernel);
    if (failed(convert(getOperation())))
      return signalPassFailure();
    addHints(getOperation());
  }
};

} // namespace
} // namespace passlens::codegen
