#include "passes/pipeline/Pipeline.h"

namespace passlens {

PassList streamPhase() {
  return {"passlens-stream-initialize-globals",
          "passlens-stream-view-in-loops",
          "passlens-stream-place-ops",
          "passlens-stream-insert-transfers",
          "passlens-stream-flatten-control-flow",
          "passlens-stream-convert-tensors",
          "func.func(cse)",
          "func.func(canonicalize)",
          "passlens-stream-sink-allocations",
          "iree-stream-materialize-builtins",
          "passlens-stream-copy-on-write",
          "passlens-stream-count-references",
          "passlens-stream-update-globals-in-place"};
}

} // namespace passlens
