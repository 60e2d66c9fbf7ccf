#include "passes/input/Passes.h"

#include "mlir/Dialect/Tensor/Utils/Utils.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_DETACHOUTPUTS
#include "passes/input/Passes.h.inc"

namespace {

struct DetachOutputsPass : impl::DetachOutputsBase<DetachOutputsPass> {
  void runOnOperation() override {
    getOperation()->walk([](linalg::LinalgOp op) {
      OpBuilder builder(op);
      for (OpOperand &init : op.getDpsInitsMutable()) {
        Value output = init.get();
        if (!isa<RankedTensorType>(output.getType()) || output.getDefiningOp<tensor::EmptyOp>() ||
            op.payloadUsesValueFromOperand(&init) ||
            !op.getMatchingIndexingMap(&init).isPermutation())
          continue;
        init.set(
            tensor::EmptyOp::create(builder, op.getLoc(), output.getType(),
                                    tensor::createDynamicDimValues(builder, op.getLoc(), output)));
      }
    });
  }
};

} // namespace
} // namespace passlens::input
