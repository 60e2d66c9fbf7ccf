#include "passes/pipeline/Pipeline.h"

namespace passlens {

PassList flowPhase() {
  return {"any(passlens-flow-split-long-sums)",
          "any(passlens-flow-form-dispatch-regions)",
          "any(passlens-flow-isolate-dispatches)",
          "any(iree-dispatch-creation-convert-tensor-to-flow)",
          "cse",
          "any(passlens-flow-trim-dispatches)",
          "passlens-flow-outline-dispatches",
          "passlens-flow-deduplicate-executables",
          "any(passlens-flow-bridge-host-ops)",
          "passlens-flow-verify"};
}

} // namespace passlens
