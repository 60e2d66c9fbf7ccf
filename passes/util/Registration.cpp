#include "passes/Registration.h"

#include "passes/util/Util.h"

namespace passlens {

void registerUtil(mlir::DialectRegistry &registry) { registry.insert<util::UtilDialect>(); }

} // namespace passlens
