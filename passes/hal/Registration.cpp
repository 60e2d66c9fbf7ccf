#include "passes/Registration.h"

#include "passes/hal/Passes.h"

namespace passlens {
namespace hal {
#define GEN_PASS_REGISTRATION
#include "passes/hal/Passes.h.inc"
} // namespace hal

void registerHal(mlir::DialectRegistry &registry) {
  registry.insert<hal::HalDialect>();
  hal::registerHalPasses();
}

} // namespace passlens
