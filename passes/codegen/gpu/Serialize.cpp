#include "core/runtime/GpuKernel.h"
#include "passes/codegen/Kernels.h"
#include "passes/codegen/gpu/Passes.h"
#include "passes/codegen/gpu/Ptx.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Target/SPIRV/Serialization.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_GPUSERIALIZE
#include "passes/codegen/gpu/Passes.h.inc"

namespace {

FailureOr<std::string> generateCode(gpu::GPUModuleOp module) {
  for (auto shader : module.getOps<spirv::ModuleOp>()) {
    SmallVector<uint32_t> words;
    if (failed(spirv::serialize(shader, words)))
      return failure();
    return std::string(reinterpret_cast<const char *>(words.data()), words.size_in_bytes());
  }
  if (module.getOps<LLVM::LLVMFuncOp>().empty())
    return module.emitError("convert this kernel to SPIR-V or NVVM first");
  FailureOr<std::string> ptx = emitPtx(module);
  if (succeeded(ptx))
    ptx->push_back('\0');
  return ptx;
}

std::string describe(gpu::GPUModuleOp module, const std::string &code) {
  auto number = [&](StringRef name) -> uint64_t {
    auto value = module->getAttrOfType<IntegerAttr>(name);
    return value ? value.getValue().getZExtValue() : 0;
  };
  std::string constants, messages;
  if (auto bytes = module->getAttrOfType<StringAttr>(kConstantsAttr))
    constants = bytes.str();
  if (auto list = module->getAttrOfType<ArrayAttr>(kMessagesAttr))
    for (Attribute message : list)
      if (auto text = dyn_cast<StringAttr>(message))
        messages += text.getValue().split('\0').first.str() + '\0';
  runtime::GpuKernelHeader header{code.size(), constants.size(), messages.size(),
                                  number(kScratchBytesAttr), number(kScratchSharesAttr)};
  return std::string(reinterpret_cast<const char *>(&header), sizeof(header)) + code + constants +
         messages;
}

struct GpuSerializePass : impl::GpuSerializeBase<GpuSerializePass> {
  void runOnOperation() override {
    if (!gpuApiOf(getOperation()))
      return markAllAnalysesPreserved();
    for (auto module : llvm::make_early_inc_range(getOperation().getOps<gpu::GPUModuleOp>())) {
      FailureOr<std::string> code = generateCode(module);
      if (failed(code))
        return signalPassFailure();
      std::string bytes = describe(module, *code);
      OpBuilder builder(module);
      LLVM::GlobalOp::create(builder, module.getLoc(),
                             LLVM::LLVMArrayType::get(builder.getI8Type(), bytes.size()),
                             /*isConstant=*/true, LLVM::Linkage::Internal, module.getSymName(),
                             builder.getStringAttr(bytes), alignof(runtime::GpuKernelHeader));
      module.erase();
    }
  }
};

} // namespace
} // namespace passlens::codegen
