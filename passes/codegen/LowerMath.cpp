#include "passes/codegen/Cleanup.h"
#include "passes/codegen/Passes.h"
#include "passes/codegen/RareOps.h"

#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Conversion/MathToFuncs/MathToFuncs.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_LOWERMATH
#include "passes/codegen/Passes.h.inc"

namespace {

bool isMath(Operation *op) { return isa_and_nonnull<math::MathDialect>(op->getDialect()); }

Type resultElement(Operation *op) { return getElementTypeOrSelf(op->getResult(0)); }

bool isSquare(Operation *op) {
  FloatAttr::ValueType exponent(0.0);
  return isa<math::PowFOp>(op) && matchPattern(op->getOperand(1), m_ConstantFloat(&exponent)) &&
         exponent.isExactlyValue(2.0);
}

bool wantsPolynomial(Operation *op) {
  return isa<math::ExpOp, math::TanhOp, math::ErfOp>(op) &&
         isa<VectorType>(op->getResult(0).getType()) && resultElement(op).isF32();
}

/// LLVM has no intrinsic for these, or upstream's expansion loses precision near zero.
bool needsLibm(Operation *op) {
  return isa<math::ErfOp, math::ErfcOp, math::CbrtOp, math::AsinhOp, math::AcoshOp, math::AtanhOp,
             math::ExpM1Op, math::Log1pOp>(op);
}

OpPassManager upstreamExpansions() {
  OpPassManager manager(ModuleOp::getOperationName());
  manager.addPass(createConvertComplexToStandardPass());
  manager.addPass(math::createMathExtendToSupportedTypes());
  manager.addPass(createConvertMathToFuncs());
  return manager;
}

bool needsUpstreamExpansion(Operation *op) {
  if (isa_and_nonnull<complex::ComplexDialect>(op->getDialect()) ||
      isa<math::IPowIOp, math::FPowIOp>(op))
    return true;
  return isMath(op) && resultElement(op).isFloat() &&
         resultElement(op).getIntOrFloatBitWidth() < 32;
}

LogicalResult callLibm(ModuleOp module) {
  SmallVector<Operation *> ops = collectOps(module, needsLibm);
  if (ops.empty())
    return success();
  RewritePatternSet patterns(module.getContext());
  populateMathToLibmConversionPatterns(patterns);
  ConversionTarget target(*module.getContext());
  target.markUnknownOpDynamicallyLegal(std::not_fn(needsLibm));
  return applyPartialConversion(ops, target, std::move(patterns));
}

struct LowerMathPass : impl::LowerMathBase<LowerMathPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    upstreamExpansions().getDependentDialects(registry);
    registry.insert<func::FuncDialect, LLVM::LLVMDialect, vector::VectorDialect>();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    rewriteOps(
        module, [](Operation *op) { return isa<math::FPowIOp, math::IPowIOp>(op) || isSquare(op); },
        populateMathAlgebraicSimplificationPatterns);
    expandRareOps(module);
    if (!collectOps(module, needsUpstreamExpansion).empty()) {
      OpPassManager expansions = upstreamExpansions();
      if (failed(runPipeline(expansions, module)))
        return signalPassFailure();
    }
    rewriteOps(module, wantsPolynomial, [](RewritePatternSet &patterns) {
      populateMathPolynomialApproximationPatterns(patterns, [](StringRef name) {
        return llvm::is_contained({"math.exp", "math.tanh", "math.erf"}, name);
      });
    });
    if (failed(callLibm(module)))
      signalPassFailure();
  }
};

} // namespace
} // namespace passlens::codegen
