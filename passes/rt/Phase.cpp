#include "passes/pipeline/Pipeline.h"

namespace passlens {

PassList hostPhase() {
  return {"passlens-lower-globals", "convert-bufferization-to-memref",
          "passlens-outline-host-loops", "func.func(passlens-expand-host-ops)",
          "func.func(lower-affine)", "func.func(convert-scf-to-cf)",
          "iree-hal-outline-device-switches", "passlens-lower-hal", "passlens-define-entry-points",
          "passlens-link-kernels", "xla-rt-convert-to-entrypoint", "xla-rt-to-llvm{hal=true}",
          "passlens-lower-math",
          // First, so that the lowerings below find the program's own declaration of a helper
          // such as printNewline or malloc, and do not declare it again.
          "convert-func-to-llvm", "convert-vector-to-llvm", "convert-to-llvm",
          "reconcile-unrealized-casts"};
}

} // namespace passlens
