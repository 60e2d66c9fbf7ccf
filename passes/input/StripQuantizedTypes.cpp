#include "passes/input/Passes.h"

#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Quant/Transforms/Passes.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_STRIPQUANTIZEDTYPES
#include "passes/input/Passes.h.inc"

namespace {

Type storageType(quant::QuantizedType type) {
  return IntegerType::get(type.getContext(), type.getStorageTypeIntegralWidth(),
                          type.isSigned() ? IntegerType::Signless : IntegerType::Unsigned);
}

/// With storage types on both sides, the cast changes at most the sign.
void replaceStorageCast(quant::StorageCastOp op) {
  IRRewriter rewriter(op);
  SmallVector<Value> result;
  rewriter.createOrFold<UnrealizedConversionCastOp>(result, op.getLoc(), op->getResultTypes(),
                                                    op->getOperands());
  rewriter.replaceOp(op, result);
}

struct StripQuantizedTypesPass : impl::StripQuantizedTypesBase<StripQuantizedTypesPass> {
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    quant::populateLowerQuantOpsPatterns(patterns);
    ConversionTarget target(getContext());
    target.markUnknownOpDynamicallyLegal(
        [](Operation *op) { return !isa<quant::QuantizeCastOp, quant::DequantizeCastOp>(op); });
    if (failed(applyPartialConversion(getOperation(), target, std::move(patterns))))
      return signalPassFailure();

    AttrTypeReplacer replacer;
    replacer.addReplacement(storageType);
    replacer.recursivelyReplaceElementsIn(getOperation(), /*replaceAttrs=*/true,
                                          /*replaceLocs=*/false, /*replaceTypes=*/true);
    getOperation().walk(replaceStorageCast);
  }
};

} // namespace
} // namespace passlens::input
