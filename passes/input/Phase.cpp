#include "passes/pipeline/Pipeline.h"

namespace passlens {

PassList inputPhase() {
  return {"passlens-unify-functions",
          "passlens-record-signatures",
          "any(passlens-expand-scaffolding)",
          "inline",
          "func.func(tosa-optional-decompositions)",
          "func.func(tosa-infer-shapes)",
          "any(tosa-to-scf)",
          "any(tosa-to-linalg-named)",
          "any(tosa-to-linalg)",
          "tosa-to-arith{include-apply-rescale=true}",
          "tosa-to-tensor",
          "tosa-to-mlprogram",
          "passlens-import-globals",
          "lower-affine",
          "any(passlens-elementwise-to-linalg)",
          "any(passlens-decompose)",
          "any(passlens-detach-outputs)",
          "canonicalize",
          "cse",
          "passlens-bufferize-declarations"};
}

} // namespace passlens
