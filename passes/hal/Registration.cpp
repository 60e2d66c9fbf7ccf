#include "passes/Registration.h"

namespace passlens {

void registerHal(mlir::DialectRegistry &registry) {}

} // namespace passlens
