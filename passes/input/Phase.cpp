#include "passes/pipeline/Pipeline.h"

namespace passlens {

PassList inputPhase() {
  return {"passlens-unwrap-module",
          "passlens-unify-functions",
          "passlens-strip-quantized-types",
          "passlens-record-signatures",
          "any(passlens-expand-scaffolding)",
          "passlens-resolve-indirect-calls",
          R"(inline{default-pipeline=""})",
          "any(passlens-canonicalize)",
          "any(passlens-tosa-make-signless)",
          "any(passlens-tosa-resolve-shapes)",
          "func.func(tosa-infer-shapes)",
          "passlens-rank-results",
          "passlens-tosa-lower",
          "passlens-import-globals",
          "lower-affine",
          "any(passlens-elementwise-to-linalg)",
          "any(passlens-decompose)",
          "passlens-emulate-small-floats",
          "any(passlens-detach-outputs)",
          "any(passlens-canonicalize)",
          "cse",
          "passlens-bufferize-declarations"};
}

} // namespace passlens
