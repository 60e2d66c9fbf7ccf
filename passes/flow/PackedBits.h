// In IREE, elements of 2 or 4 bits share a byte, the first in its low bits. Ours have a byte each,
// so a flow.tensor.bitcast to or from them must move bits to mean the same.
#pragma once

#include "passes/flow/Flow.h"

namespace passlens::flow {

inline bool isPacked(mlir::Type element) {
  return element.isIntOrFloat() && llvm::is_contained({2U, 4U}, element.getIntOrFloatBitWidth());
}

inline bool movesBits(TensorBitcastOp op) {
  mlir::Type from = op.getSource().getType().getElementType(), to = op.getType().getElementType();
  return (isPacked(from) || isPacked(to)) &&
         (!from.isIntOrFloat() || !to.isIntOrFloat() ||
          from.getIntOrFloatBitWidth() != to.getIntOrFloatBitWidth());
}

} // namespace passlens::flow
