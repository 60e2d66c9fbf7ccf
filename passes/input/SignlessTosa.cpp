#include "passes/input/Passes.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_SIGNLESSTOSA
#include "passes/input/Passes.h.inc"

namespace {

bool isUnsignedTensor(Type type) {
  return isa<TensorType>(type) && getElementTypeOrSelf(type).isUnsignedInteger();
}

/// These ops are the same on bits, whatever numbers the bits stand for.
bool ignoresSign(Operation *op) {
  return isa<tosa::ClzOp, tosa::ConcatOp, tosa::IdentityOp, tosa::PadOp, tosa::ReshapeOp,
             tosa::ReverseOp, tosa::SelectOp, tosa::SliceOp, tosa::TableOp, tosa::TileOp,
             tosa::TransposeOp>(op);
}

bool needsSignlessTypes(Operation *op) {
  return isa_and_present<tosa::TosaDialect>(op->getDialect()) && op->getNumRegions() == 0 &&
         !isa<tosa::ConstOp, tosa::RescaleOp, tosa::VariableReadOp, tosa::VariableWriteOp,
              tosa::YieldOp, tosa::CustomOp>(op) &&
         (llvm::any_of(op->getOperandTypes(), isUnsignedTensor) ||
          llvm::any_of(op->getResultTypes(), isUnsignedTensor));
}

/// A signless `type` whose elements are `factor` times as wide.
ShapedType signless(Type type, unsigned factor) {
  auto tensor = cast<ShapedType>(type);
  return tensor.clone(
      IntegerType::get(type.getContext(), factor * tensor.getElementTypeBitWidth()));
}

Value widen(OpBuilder &builder, Location loc, Value tensor, unsigned factor) {
  ShapedType wide = signless(tensor.getType(), factor);
  // Zero points and paddings must stay constants.
  if (DenseIntElementsAttr constant; matchPattern(tensor, m_Constant(&constant)))
    return tosa::ConstOp::create(builder, loc, wide,
                                 constant.mapValues(wide.getElementType(), [&](const APInt &value) {
                                   return value.zext(wide.getElementTypeBitWidth());
                                 }));
  Value bits = tensor::BitcastOp::create(builder, loc, signless(tensor.getType(), 1), tensor);
  return factor == 1 ? bits : arith::ExtUIOp::create(builder, loc, wide, bits);
}

void narrowResult(OpBuilder &builder, OpResult result, unsigned factor) {
  Operation *op = result.getOwner();
  Location loc = op->getLoc();
  auto type = cast<ShapedType>(result.getType());
  auto uses = llvm::to_vector(llvm::make_pointer_range(result.getUses()));
  ShapedType wide = signless(type, factor);
  result.setType(wide);
  Value bits = result;
  if (isa<tosa::CastOp>(op) && isa<FloatType>(getElementTypeOrSelf(op->getOperand(0)))) {
    // A cast from a float saturates.
    APInt largest =
        APInt::getLowBitsSet(wide.getElementTypeBitWidth(), type.getElementTypeBitWidth());
    bits =
        tosa::ClampOp::create(builder, loc, wide, bits, builder.getZeroAttr(wide.getElementType()),
                              builder.getIntegerAttr(wide.getElementType(), largest));
  }
  if (factor != 1)
    bits = arith::TruncIOp::create(builder, loc, signless(type, 1), bits);
  Value narrowed = tensor::BitcastOp::create(builder, loc, type, bits);
  for (OpOperand *use : uses)
    use->set(narrowed);
}

void makeSignless(Operation *op) {
  // Twice the width holds every unsigned value as a signed one.
  unsigned factor = ignoresSign(op) ? 1 : 2;
  OpBuilder builder(op);
  for (OpOperand &operand : op->getOpOperands())
    if (isUnsignedTensor(operand.get().getType()))
      operand.set(widen(builder, op->getLoc(), operand.get(), factor));
  if (auto clamp = dyn_cast<tosa::ClampOp>(op)) {
    Type element = getElementTypeOrSelf(clamp.getInput());
    auto widened = [&](Attribute bound) {
      return builder.getIntegerAttr(
          element, cast<IntegerAttr>(bound).getValue().zext(element.getIntOrFloatBitWidth()));
    };
    clamp.setMinValAttr(widened(clamp.getMinVal()));
    clamp.setMaxValAttr(widened(clamp.getMaxVal()));
  }
  builder.setInsertionPointAfter(op);
  for (OpResult result : op->getResults())
    if (isUnsignedTensor(result.getType()))
      narrowResult(builder, result, factor);
}

struct SignlessTosaPass : impl::SignlessTosaBase<SignlessTosaPass> {
  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      if (needsSignlessTypes(op))
        makeSignless(op);
    });
  }
};

} // namespace
} // namespace passlens::input
