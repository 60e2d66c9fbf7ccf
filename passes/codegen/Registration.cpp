#include "passes/Registration.h"

namespace passlens {

void registerCodegen(mlir::DialectRegistry &registry) {}

} // namespace passlens
