#include "passes/Registration.h"

#include "passes/rt/Passes.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

namespace passlens {
namespace rt {
#define GEN_PASS_REGISTRATION
#include "passes/rt/Passes.h.inc"
} // namespace rt

void registerRt(mlir::DialectRegistry &registry) {
  registry.insert<rt::RtDialect>();
  rt::registerPasses();
  mlir::PassPipelineRegistration<> earlierName(
      "rt-to-llvm", "The earlier name of xla-rt-to-llvm",
      [](mlir::OpPassManager &manager) { manager.addPass(rt::createRtToLLVMPass()); });
}

} // namespace passlens
