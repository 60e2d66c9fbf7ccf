#pragma once

#include "mlir/IR/PatternMatch.h"

namespace passlens::codegen {

/// Rewrites scalar math ops into arithmetic, and the few ops that every GPU does exactly. It leaves
/// `exp`, `log`, `log2`, `tanh`, `erf` and `erfc` of f32, for which upstream has polynomials.
void populateFormulaPatterns(mlir::RewritePatternSet &patterns);

/// The same for bit counts and integer powers.
void populateIntegerFormulaPatterns(mlir::RewritePatternSet &patterns);

} // namespace passlens::codegen
