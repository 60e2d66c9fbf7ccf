#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace passlens::verification {

#define GEN_PASS_DECL
#include "passes/verify/Passes.h.inc"

} // namespace passlens::verification
