#include "passes/Registration.h"

namespace passlens {

void registerCheck(mlir::DialectRegistry &registry) {}

} // namespace passlens
