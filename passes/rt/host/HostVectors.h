#pragma once

#include "mlir/IR/PatternMatch.h"

namespace passlens::rt {

/// Splits into rows the ops on vectors of several dimensions that upstream does not lower.
void populateVectorRowPatterns(mlir::RewritePatternSet &patterns);

} // namespace passlens::rt
