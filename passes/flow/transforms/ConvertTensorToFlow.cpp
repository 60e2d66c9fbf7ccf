#include "passes/flow/transforms/HostPatterns.h"
#include "passes/flow/transforms/MergeWindows.h"
#include "passes/flow/transforms/Passes.h"
#include "passes/flow/transforms/SlowCopies.h"
#include "passes/util/Rewriting.h"

using namespace mlir;

namespace passlens::flow {

#define GEN_PASS_DEF_CONVERTTENSORTOFLOW
#define GEN_PASS_DEF_CONVERTTOFLOW
#include "passes/flow/transforms/Passes.h.inc"

namespace {

struct ConvertTensorToFlowPass : impl::ConvertTensorToFlowBase<ConvertTensorToFlowPass> {
  void runOnOperation() override {
    getOperation()->walk([&](FunctionOpInterface function) { convert(function); });
  }

  void convert(FunctionOpInterface function) {
    numSlowCopyDispatches += convertSlices(function);

    RewritePatternSet conversions(&getContext()), merges(&getContext());
    populateHostPatterns(conversions);
    TensorReshapeOp::getCanonicalizationPatterns(conversions, &getContext());
    TensorBitcastOp::getCanonicalizationPatterns(conversions, &getContext());
    populateWindowMerges(merges);
    if (failed(util::rewriteGreedily(function, std::move(conversions))) ||
        failed(util::rewriteGreedily(function, std::move(merges))))
      signalPassFailure();
  }
};

struct ConvertToFlowPass : impl::ConvertToFlowBase<ConvertToFlowPass> {
  void runOnOperation() override {
    RewritePatternSet conversions(&getContext());
    populateHostPatterns(conversions);
    if (failed(util::rewriteGreedily(getOperation(), std::move(conversions))))
      signalPassFailure();
  }
};

} // namespace
} // namespace passlens::flow
