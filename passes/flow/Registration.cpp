#include "passes/Registration.h"

namespace passlens {

void registerFlow(mlir::DialectRegistry &registry) {}

} // namespace passlens
