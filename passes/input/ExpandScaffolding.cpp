#include "passes/check/Check.h"
#include "passes/input/Passes.h"
#include "passes/util/Rewriting.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_EXPANDSCAFFOLDING
#include "passes/input/Passes.h.inc"

namespace {

/// `arith.constant` takes only signless integers, so others get their sign from a cast.
Value makeConstant(OpBuilder &builder, Location loc, TypedAttr value) {
  auto integer = dyn_cast<IntegerType>(getElementTypeOrSelf(value.getType()));
  if (!integer || integer.isSignless())
    return arith::ConstantOp::create(builder, loc, value);
  Type signless = builder.getIntegerType(integer.getWidth());
  TypedAttr bits = value;
  if (auto dense = dyn_cast<DenseElementsAttr>(value))
    bits = cast<TypedAttr>(dense.bitcast(signless));
  else if (auto scalar = dyn_cast<IntegerAttr>(value))
    bits = IntegerAttr::get(signless, scalar.getValue());
  Value constant = arith::ConstantOp::create(builder, loc, bits);
  return UnrealizedConversionCastOp::create(builder, loc, value.getType(), constant).getResult(0);
}

struct ExpandScaffoldingPass : impl::ExpandScaffoldingBase<ExpandScaffoldingPass> {
  void runOnOperation() override {
    util::AttributeCarrier carrier;
    IRRewriter rewriter(&getContext(), &carrier);
    getOperation()->walk([&](Operation *op) {
      rewriter.setInsertionPoint(op);
      Location loc = op->getLoc();
      TypeSwitch<Operation *>(op)
          .Case([&](util::UnfoldableConstantOp op) {
            rewriter.replaceOpWithNewOp<util::OptimizationBarrierOp>(
                op, makeConstant(rewriter, loc, op.getValue()));
          })
          .Case([&](check::ExpectEqConstOp op) {
            rewriter.replaceOpWithNewOp<check::ExpectEqOp>(
                op, op.getLhs(), makeConstant(rewriter, loc, op.getValue()));
          })
          .Case([&](check::ExpectAlmostEqConstOp op) {
            rewriter.replaceOpWithNewOp<check::ExpectAlmostEqOp>(
                op, op.getLhs(), makeConstant(rewriter, loc, op.getValue()), op.getAtolAttr(),
                op.getRtolAttr());
          });
    });
  }
};

} // namespace
} // namespace passlens::input
