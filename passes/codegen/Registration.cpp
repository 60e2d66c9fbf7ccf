#include "passes/Registration.h"

#include "passes/codegen/Passes.h"
#include "passes/codegen/gpu/Passes.h"

namespace passlens {
namespace codegen {
#define GEN_PASS_REGISTRATION
#include "passes/codegen/Passes.h.inc"
#define GEN_PASS_REGISTRATION
#include "passes/codegen/gpu/Passes.h.inc"
} // namespace codegen

void registerCodegen(mlir::DialectRegistry &registry) {
  codegen::registerCodegenPasses();
  codegen::registerGpuCodegenPasses();
}

} // namespace passlens
