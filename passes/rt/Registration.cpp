#include "passes/Registration.h"

namespace passlens {

void registerRt(mlir::DialectRegistry &registry) {}

} // namespace passlens
