#pragma once

#include "mlir/Interfaces/ViewLikeInterface.h"
#include "llvm/ADT/DenseSet.h"

namespace passlens::flow {

/// Tells which slices the host can copy as one run of bytes. It remembers what it has searched, so
/// use one only while the IR stays as it is.
class Contiguity {
public:
  /// `slice` is a `tensor.extract_slice` or `tensor.insert_slice`.
  bool isContiguous(mlir::OffsetSizeAndStrideOpInterface slice);

private:
  /// Whether the host would have to wait for a device to know `index`.
  bool dependsOnTensorData(mlir::Value index);

  llvm::DenseSet<mlir::Operation *> independent;
};

} // namespace passlens::flow
