#include "passes/Registration.h"

#include "passes/pipeline/Pipeline.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"

namespace passlens {

void registerEverything(mlir::DialectRegistry &registry) {
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllToLLVMIRTranslations(registry);
  mlir::registerAllPasses();

  registerUtil(registry);
  registerFlow(registry);
  registerCheck(registry);
  registerInput(registry);
  registerStream(registry);
  registerHal(registry);
  registerRt(registry);
  registerCodegen(registry);
  registerVerify();
  registerBuiltinPipeline();
}

} // namespace passlens
