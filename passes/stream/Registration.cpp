#include "passes/Registration.h"

#include "passes/stream/Passes.h"

namespace passlens {
namespace stream {
#define GEN_PASS_REGISTRATION
#include "passes/stream/Passes.h.inc"
} // namespace stream

void registerStream(mlir::DialectRegistry &registry) {
  registry.insert<stream::StreamDialect>();
  stream::registerStreamPasses();
}

} // namespace passlens
