#include "passes/Registration.h"

#include "passes/stream/Stream.h"

namespace passlens {

void registerStream(mlir::DialectRegistry &registry) { registry.insert<stream::StreamDialect>(); }

} // namespace passlens
