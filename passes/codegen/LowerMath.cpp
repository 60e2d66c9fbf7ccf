#include "passes/codegen/Cleanup.h"
#include "passes/codegen/Passes.h"

#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Conversion/MathToFuncs/MathToFuncs.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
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

/// `isinf` and `isnormal`, as comparisons of the magnitude.
template <typename Op>
LogicalResult expandClassTest(Op op, PatternRewriter &rewriter) {
  Location loc = op.getLoc();
  Type type = op.getOperand().getType();
  const llvm::fltSemantics &format =
      cast<FloatType>(getElementTypeOrSelf(type)).getFloatSemantics();
  Value magnitude = math::AbsFOp::create(rewriter, loc, op.getOperand());
  auto compare = [&](arith::CmpFPredicate predicate, const APFloat &bound) -> Value {
    return arith::CmpFOp::create(rewriter, loc, predicate, magnitude,
                                 createScalarOrSplatConstant(rewriter, loc, type, bound));
  };
  if constexpr (std::is_same_v<Op, math::IsInfOp>) {
    rewriter.replaceOp(op, compare(arith::CmpFPredicate::OGT, APFloat::getLargest(format)));
  } else {
    Value finite = compare(arith::CmpFPredicate::OLE, APFloat::getLargest(format));
    rewriter.replaceOpWithNewOp<arith::AndIOp>(
        op, finite, compare(arith::CmpFPredicate::OGE, APFloat::getSmallestNormalized(format)));
  }
  return success();
}

/// The real part is the low half of the bits, as it comes first in little-endian memory.
LogicalResult expandComplexBitcast(complex::BitcastOp op, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  auto from = dyn_cast<ComplexType>(op.getOperand().getType());
  auto to = dyn_cast<ComplexType>(op.getType());
  if (!from == !to)
    return failure();
  Type part = (from ? from : to).getElementType();
  unsigned width = part.getIntOrFloatBitWidth();
  Type half = builder.getIntegerType(width), whole = builder.getIntegerType(2 * width);
  Value shift = arith::ConstantIntOp::create(builder, whole, width);
  auto bitcast = [&](Type type, Value value) {
    return builder.createOrFold<arith::BitcastOp>(type, value);
  };
  if (from) {
    auto bits = [&](Value value) -> Value {
      return arith::ExtUIOp::create(builder, whole, bitcast(half, value));
    };
    Value low = bits(complex::ReOp::create(builder, op.getOperand()));
    Value high = arith::ShLIOp::create(
        builder, bits(complex::ImOp::create(builder, op.getOperand())), shift);
    rewriter.replaceOp(op, bitcast(op.getType(), arith::OrIOp::create(builder, low, high)));
    return success();
  }
  Value bits = bitcast(whole, op.getOperand());
  Value real = bitcast(part, arith::TruncIOp::create(builder, half, bits));
  Value high = arith::ShRUIOp::create(builder, bits, shift);
  rewriter.replaceOpWithNewOp<complex::CreateOp>(
      op, to, real, bitcast(part, arith::TruncIOp::create(builder, half, high)));
  return success();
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
    rewriteOps(module, llvm::IsaPred<math::IsInfOp, math::IsNormalOp, complex::BitcastOp>,
               [](RewritePatternSet &patterns) {
                 patterns.add(expandClassTest<math::IsInfOp>)
                     .add(expandClassTest<math::IsNormalOp>)
                     .add(expandComplexBitcast);
               });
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
    rewriteOps(module, llvm::IsaPred<math::ClampFOp>, [](RewritePatternSet &patterns) {
      math::populateExpansionPatterns(patterns, {"clampf"});
    });
    rewriteOps(module, llvm::IsaPred<arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>,
               arith::populateCeilFloorDivExpandOpsPatterns);
    if (failed(callLibm(module)))
      signalPassFailure();
  }
};

} // namespace
} // namespace passlens::codegen
