#include "passes/flow/transforms/Kernels.h"
#include "passes/flow/transforms/Passes.h"
#include "passes/util/Rewriting.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace passlens::flow {

#define GEN_PASS_DEF_BRIDGEHOSTOPS
#include "passes/flow/transforms/Passes.h.inc"

namespace {

/// Whether `op` means the same on memrefs, where it writes its destinations and returns no tensor.
bool hasMemRefForm(Operation *op) {
  return isa<linalg::LinalgOp, vector::TransferReadOp, vector::TransferWriteOp, vector::GatherOp>(
      op);
}

/// Ops in the body of a linalg op read elements of tensors directly.
void bridgeBody(IRRewriter &rewriter, Operation *op) {
  op->walk([&](tensor::ExtractOp extract) {
    if (op->isAncestor(extract.getTensor().getParentBlock()->getParentOp()))
      return;
    rewriter.setInsertionPoint(op);
    Value buffer = util::toBuffer(rewriter, op->getLoc(), extract.getTensor(), /*readOnly=*/true);
    rewriter.setInsertionPoint(extract);
    rewriter.replaceOpWithNewOp<memref::LoadOp>(extract, buffer, extract.getIndices());
  });
}

void bridge(IRRewriter &rewriter, Operation *op) {
  bridgeBody(rewriter, op);
  if (!util::touchesTensors(op))
    return;
  Location loc = op->getLoc();
  rewriter.setInsertionPoint(op);
  auto writer = dyn_cast<DestinationStyleOpInterface>(op);
  SmallVector<Value> written;
  for (OpOperand &operand : op->getOpOperands()) {
    if (!isa<TensorType>(operand.get().getType()))
      continue;
    bool isWritten = writer && writer.isDpsInit(&operand);
    operand.set(util::toBuffer(rewriter, loc, operand.get(), /*readOnly=*/!isWritten));
    if (isWritten)
      written.push_back(operand.get());
  }
  if (written.empty())
    return;

  OperationState state(loc, op->getName(), op->getOperands(), TypeRange(),
                       op->getAttrDictionary().getValue());
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  rewriter.create(state);
  for (auto [result, buffer] : llvm::zip_equal(op->getResults(), written))
    result.replaceAllUsesWith(
        bufferization::ToTensorOp::create(rewriter, loc, result.getType(), buffer));
  rewriter.eraseOp(op);
}

struct BridgeHostOpsPass : impl::BridgeHostOpsBase<BridgeHostOpsPass> {
  void runOnOperation() override {
    SmallVector<Operation *> ops;
    getOperation()->walk([&](Operation *op) {
      if (hasMemRefForm(op) && isHostCode(op))
        ops.push_back(op);
    });
    IRRewriter rewriter(&getContext());
    for (Operation *op : ops)
      bridge(rewriter, op);
  }
};

} // namespace
} // namespace passlens::flow
