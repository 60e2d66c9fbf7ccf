#include "passes/Registration.h"

#include "passes/flow/Flow.h"

namespace passlens {

void registerFlow(mlir::DialectRegistry &registry) { registry.insert<flow::FlowDialect>(); }

} // namespace passlens
