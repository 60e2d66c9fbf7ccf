#include "passes/codegen/Cleanup.h"
#include "passes/codegen/RareOps.h"
#include "passes/codegen/gpu/Formulas.h"
#include "passes/codegen/gpu/Passes.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_GPULOWERMATH
#include "passes/codegen/gpu/Passes.h.inc"

namespace {

OpPassManager upstreamExpansions() {
  OpPassManager manager(gpu::GPUModuleOp::getOperationName());
  manager.addPass(createConvertComplexToStandardPass());
  manager.addPass(math::createMathExtendToSupportedTypes());
  manager.addPass(arith::createArithEmulateUnsupportedFloats({{"bf16"}, "f32"}));
  return manager;
}

/// Upstream expands only the conversions between bf16 and f32.
template <typename Conversion>
LogicalResult convertThroughF32(Conversion op, PatternRewriter &rewriter) {
  Type from = op.getIn().getType(), to = op.getType();
  if (!(from.isBF16() && to.isF64()) && !(from.isF64() && to.isBF16()))
    return failure();
  Value single = Conversion::create(rewriter, op.getLoc(), rewriter.getF32Type(), op.getIn());
  rewriter.replaceOpWithNewOp<Conversion>(op, to, single);
  return success();
}

struct GpuLowerMathPass : impl::GpuLowerMathBase<GpuLowerMathPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    upstreamExpansions().getDependentDialects(registry);
    registry.insert<math::MathDialect, scf::SCFDialect>();
  }

  void runOnOperation() override {
    gpu::GPUModuleOp module = getOperation();
    rewriteOps(module, llvm::IsaPred<math::PowFOp, math::FPowIOp, math::IPowIOp>,
               populateMathAlgebraicSimplificationPatterns);
    expandRareOps(module);
    OpPassManager expansions = upstreamExpansions();
    if (failed(runPipeline(expansions, module)))
      return signalPassFailure();

    RewritePatternSet patterns(&getContext());
    populateFormulaPatterns(patterns);
    populateIntegerFormulaPatterns(patterns);
    populateMathPolynomialApproximationPatterns(patterns, [](StringRef name) {
      return llvm::is_contained(
          {"math.exp", "math.log", "math.log2", "math.tanh", "math.erf", "math.erfc"}, name);
    });
    populateAffineToStdConversionPatterns(patterns);
    arith::populateExpandBFloat16Patterns(patterns);
    patterns.add(convertThroughF32<arith::ExtFOp>);
    patterns.add(convertThroughF32<arith::TruncFOp>);
    cleanUp(module, std::move(patterns));
  }
};

} // namespace
} // namespace passlens::codegen
