#include "passes/Registration.h"

#include "passes/flow/transforms/Passes.h"

namespace passlens {
namespace flow {
#define GEN_PASS_REGISTRATION
#include "passes/flow/transforms/Passes.h.inc"
} // namespace flow

void registerFlow(mlir::DialectRegistry &registry) {
  registry.insert<flow::FlowDialect>();
  flow::registerFlowPasses();
}

} // namespace passlens
