#include "passes/Registration.h"

#include "passes/hal/HalAttrs.h"

namespace passlens {

void registerHal(mlir::DialectRegistry &registry) { registry.insert<hal::HalDialect>(); }

} // namespace passlens
