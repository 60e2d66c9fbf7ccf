#include "passes/Registration.h"

#include "passes/check/Check.h"

namespace passlens {

void registerCheck(mlir::DialectRegistry &registry) { registry.insert<check::CheckDialect>(); }

} // namespace passlens
