#include "passes/Registration.h"

namespace passlens {

void registerStream(mlir::DialectRegistry &registry) {}

} // namespace passlens
