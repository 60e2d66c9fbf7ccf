#include "passes/Registration.h"

namespace passlens {

void registerUtil(mlir::DialectRegistry &registry) {}

} // namespace passlens
