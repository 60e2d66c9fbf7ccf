#include "passes/Registration.h"

namespace passlens {

void registerInput(mlir::DialectRegistry &registry) {}

} // namespace passlens
