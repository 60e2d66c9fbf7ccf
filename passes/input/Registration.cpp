#include "passes/Registration.h"

#include "passes/input/Passes.h"

namespace passlens {
namespace input {
#define GEN_PASS_REGISTRATION
#include "passes/input/Passes.h.inc"
} // namespace input

void registerInput(mlir::DialectRegistry &registry) { input::registerInputPasses(); }

} // namespace passlens
