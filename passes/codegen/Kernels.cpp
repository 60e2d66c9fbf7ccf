#include "passes/codegen/Kernels.h"

#include "core/runtime/GpuKernel.h"
#include "passes/util/MessagePrefix.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace passlens::codegen {

std::optional<GpuApi> gpuApiOf(Operation *op) {
  auto variant = op->getParentOfType<hal::ExecutableVariantOp>();
  if (variant && variant.getTarget().getFormat() == runtime::spirvFormat)
    return GpuApi::Vulkan;
  if (variant && variant.getTarget().getFormat() == runtime::ptxFormat)
    return GpuApi::Cuda;
  return std::nullopt;
}

MemRefType bindingType(MLIRContext *context) {
  return MemRefType::get(ShapedType::kDynamic, IntegerType::get(context, 8));
}

func::FuncOp takeDistributedKernel(hal::ExecutableExportOp exported, StringRef distributingPass) {
  ModuleOp module = exported.getParentOp().getInnerModule();
  auto kernel = module.lookupSymbol<func::FuncOp>(exported.getSymName());
  auto groups = kernel ? kernel->getAttrOfType<IntegerAttr>(kWorkgroupsAttr) : nullptr;
  if (!groups || kernel.isExternal()) {
    exported.emitError() << "no distributed kernel has this name; run " << distributingPass
                         << " first";
    return nullptr;
  }
  exported.setWorkgroupsAttr(groups);
  kernel->removeAttr(kWorkgroupsAttr);
  return kernel;
}

LogicalResult checkParameters(func::FuncOp kernel) {
  for (Type type : kernel.getArgumentTypes())
    if (type != bindingType(kernel.getContext()) && !type.isIndex() &&
        !(type.isSignlessIntOrFloat() && type.getIntOrFloatBitWidth() <= 64))
      return kernel.emitError() << "a kernel takes bindings and scalars of at most 64 bits, not "
                                << type << "; pass the value in a tensor";
  return success();
}

std::string failureMessage(cf::AssertOp assertion) {
  return util::messagePrefix(assertion.getLoc()) + assertion.getMsg().str();
}

} // namespace passlens::codegen
