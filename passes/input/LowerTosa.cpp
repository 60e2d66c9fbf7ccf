#include "passes/input/Passes.h"
#include "passes/util/Rewriting.h"

#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Conversion/TosaToMLProgram/TosaToMLProgram.h"
#include "mlir/Conversion/TosaToSCF/TosaToSCF.h"
#include "mlir/Conversion/TosaToTensor/TosaToTensor.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_LOWERTOSA
#include "passes/input/Passes.h.inc"

namespace {

bool holdsTosa(Operation *root) {
  return root
      ->walk([](Operation *op) {
        return isa_and_present<tosa::TosaDialect>(op->getDialect()) ? WalkResult::interrupt()
                                                                    : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Applies `patterns` wherever they match. An op that they refuse stays, to be reported later.
LogicalResult convert(Operation *root, RewritePatternSet &&patterns) {
  DenseSet<OperationName> converted;
  for (const std::unique_ptr<RewritePattern> &pattern : patterns.getNativePatterns())
    converted.insert(*pattern->getRootKind());
  ConversionTarget target(*root->getContext());
  target.markUnknownOpDynamicallyLegal([&](Operation *op) {
    return converted.contains(op->getName()) ? std::nullopt : std::optional(true);
  });
  util::AttributeCarrier carrier;
  ConversionConfig config;
  config.listener = &carrier;
  return applyPartialConversion(root, target, std::move(patterns), config);
}

LogicalResult lower(Operation *root) {
  MLIRContext *context = root->getContext();
  TypeConverter types;
  tosa::populateTosaTypeConversion(types);
  RewritePatternSet simpler(context), control(context), named(context), generic(context),
      scalar(context), layout(context);
  tosa::populateTosaDecomposeTransposeConv(context, simpler);
  tosa::populateTosaToSCFConversionPatterns(&control);
  tosa::populateTosaToMLProgramConversionPatterns(&control);
  tosa::populateTosaToLinalgNamedConversionPatterns(types, &named, {});
  tosa::populateTosaToLinalgConversionPatterns(types, &generic);
  tosa::populateTosaToArithConversionPatterns(&scalar);
  tosa::populateTosaRescaleToArithConversionPatterns(&scalar);
  tosa::populateTosaToTensorConversionPatterns(types, &layout);

  // Each group makes TOSA ops that only later groups lower.
  if (failed(util::rewriteGreedily(root, std::move(simpler))))
    return failure();
  for (RewritePatternSet *patterns : {&control, &named, &generic, &scalar, &layout})
    if (failed(convert(root, std::move(*patterns))))
      return failure();
  return success();
}

struct LowerTosaPass : impl::LowerTosaBase<LowerTosaPass> {
  void runOnOperation() override {
    if (holdsTosa(getOperation()) && failed(lower(getOperation())))
      signalPassFailure();
  }
};

} // namespace
} // namespace passlens::input
