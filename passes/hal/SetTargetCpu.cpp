#include "core/support/TargetCpu.h"
#include "passes/hal/DeviceGlobals.h"
#include "passes/hal/Passes.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "llvm/TargetParser/X86TargetParser.h"

using namespace mlir;

namespace passlens::hal {

#define GEN_PASS_DEF_SETTARGETCPUPASS
#include "passes/hal/Passes.h.inc"

namespace {

FailureOr<ExecutableTargetAttr> namedCpuTarget(ModuleOp module, StringRef cpu) {
  if (cpu == "native")
    return hostCpuTarget(module.getContext());
  if (llvm::Error error = checkTargetCpu(cpu))
    return emitError(UnknownLoc::get(module.getContext())) << llvm::toString(std::move(error));
  SmallVector<StringRef> listed;
  llvm::X86::getFeaturesForCPU(cpu, listed);
  llvm::StringMap<bool> features;
  for (StringRef feature : listed) {
    features[feature] = true;
    llvm::X86::updateImpliedFeatures(feature, /*Enabled=*/true, features);
  }
  return cpuTarget(module.getContext(), cpu, features);
}

struct SetTargetCpuPass : impl::SetTargetCpuPassBase<SetTargetCpuPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    FailureOr<ExecutableTargetAttr> chosen = namedCpuTarget(module, cpu);
    if (failed(chosen))
      return signalPassFailure();
    AttrTypeReplacer replacer;
    replacer.addReplacement([&](ExecutableTargetAttr target) {
      return isSameFormat(target, *chosen) ? *chosen : target;
    });
    replacer.recursivelyReplaceElementsIn(module);
    module->setAttr(kHostTargetAttrName, *chosen);
  }
};

} // namespace
} // namespace passlens::hal
