#include "passes/flow/transforms/Contiguity.h"

#include "passes/flow/Flow.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace passlens::flow {

bool Contiguity::isContiguous(OffsetSizeAndStrideOpInterface slice) {
  if (llvm::any_of(slice.getStaticStrides(), [](int64_t stride) { return stride != 1; }))
    return false;

  auto insert = dyn_cast<tensor::InsertSliceOp>(*slice);
  ArrayRef<int64_t> base =
      (insert ? insert.getDestType() : cast<tensor::ExtractSliceOp>(*slice).getSourceType())
          .getShape();
  ArrayRef<int64_t> offsets = slice.getStaticOffsets(), sizes = slice.getStaticSizes();
  auto isWhole = [&](int64_t dim) {
    return offsets[dim] == 0 && ShapedType::isStatic(sizes[dim]) && sizes[dim] == base[dim];
  };
  int64_t partial = static_cast<int64_t>(base.size()) - 1;
  while (partial > 0 && isWhole(partial))
    --partial;
  for (int64_t dim = 0; dim < partial; ++dim)
    if (sizes[dim] != 1)
      return false;

  auto waits = [&](Value index) { return dependsOnTensorData(index); };
  return llvm::none_of(slice.getOffsets(), waits) && llvm::none_of(slice.getSizes(), waits);
}

bool Contiguity::dependsOnTensorData(Value index) {
  SetVector<Operation *> seen;
  auto visit = [&](ValueRange values) {
    for (Value value : values)
      if (Operation *producer = value.getDefiningOp(); producer && !independent.contains(producer))
        seen.insert(producer);
  };
  if (isa<BlockArgument>(index))
    visit(index.getParentBlock()->getParentOp()->getOperands());
  else
    visit(index);
  for (size_t next = 0; next < seen.size(); ++next) {
    if (isa<tensor::ExtractOp, TensorLoadOp>(seen[next]))
      return true;
    visit(seen[next]->getOperands());
  }
  independent.insert_range(seen);
  return false;
}

} // namespace passlens::flow
