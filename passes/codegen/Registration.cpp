#include "passes/Registration.h"

#include "passes/codegen/Passes.h"

namespace passlens {
namespace codegen {
#define GEN_PASS_REGISTRATION
#include "passes/codegen/Passes.h.inc"
} // namespace codegen

void registerCodegen(mlir::DialectRegistry &registry) { codegen::registerCodegenPasses(); }

} // namespace passlens
