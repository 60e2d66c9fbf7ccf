#pragma once

#include "mlir/IR/PatternMatch.h"

namespace passlens::flow {

/// Narrows the loads and stores of kernels to the slices that are really read and written.
void populateWindowMerges(mlir::RewritePatternSet &patterns);

} // namespace passlens::flow
