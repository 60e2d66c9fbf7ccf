#include "passes/input/Decompose.h"
#include "passes/input/Passes.h"
#include "passes/util/Rewriting.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_RESOLVETOSASHAPES
#include "passes/input/Passes.h.inc"

namespace {

using Shape = SmallVector<Value>;

/// Computes `!tosa.shape` values as lists of indices, which fold where they are constant.
class ShapeEvaluator {
public:
  /// Call in program order. An op whose operands are unknown stays unknown.
  void evaluate(Operation *op) {
    if (llvm::any_of(op->getOperands(), [&](Value operand) {
          return isa<tosa::shapeType>(operand.getType()) && !shapes.contains(operand);
        }))
      return;
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    if (std::optional<Shape> shape = compute(builder, op))
      shapes[op->getResult(0)] = *shape;
  }

  std::optional<Shape> lookup(Value shape) const {
    return shapes.contains(shape) ? std::optional(shapes.at(shape)) : std::nullopt;
  }

private:
  template <typename Scalar>
  Shape combine(ImplicitLocOpBuilder &builder, Operation *op) {
    Shape result;
    for (auto [lhs, rhs] : llvm::zip(shapes.at(op->getOperand(0)), shapes.at(op->getOperand(1))))
      result.push_back(builder.createOrFold<Scalar>(lhs, rhs));
    return result;
  }

  std::optional<Shape> compute(ImplicitLocOpBuilder &builder, Operation *op) {
    return TypeSwitch<Operation *, std::optional<Shape>>(op)
        .Case([&](tosa::ConstShapeOp op) {
          Shape result;
          for (const APInt &extent : op.getValues())
            result.push_back(arith::ConstantIndexOp::create(builder, extent.getSExtValue()));
          return result;
        })
        .Case([&](tosa::DimOp op) {
          return Shape{builder.createOrFold<tensor::DimOp>(op.getInput1(), op.getAxis())};
        })
        .Case([&](tosa::ConcatShapeOp op) {
          Shape result;
          for (Value part : op->getOperands())
            result.append(shapes.at(part));
          return result;
        })
        .Case([&](tosa::SliceShapeOp op) -> std::optional<Shape> {
          APInt start;
          if (!matchPattern(op.getStart(), m_ConstantInt(&start)))
            return std::nullopt;
          return Shape(ArrayRef(shapes.at(op.getInput()))
                           .slice(start.getZExtValue(), op.getType().getRank()));
        })
        .Case([&](tosa::AddShapeOp) { return combine<arith::AddIOp>(builder, op); })
        .Case([&](tosa::SubShapeOp) { return combine<arith::SubIOp>(builder, op); })
        .Case([&](tosa::MulShapeOp) { return combine<arith::MulIOp>(builder, op); })
        .Case([&](tosa::DivFloorShapeOp) { return combine<arith::FloorDivSIOp>(builder, op); })
        .Case([&](tosa::DivCeilShapeOp) { return combine<arith::CeilDivSIOp>(builder, op); })
        .Case([&](tosa::ModShapeOp) { return combine<arith::RemSIOp>(builder, op); })
        .Case([&](tosa::MaxShapeOp) { return combine<arith::MaxSIOp>(builder, op); })
        .Case([&](tosa::MinShapeOp) { return combine<arith::MinSIOp>(builder, op); })
        .Default(std::nullopt);
  }

  DenseMap<Value, Shape> shapes;
};

bool isComputedShape(Value value) {
  return isa<tosa::shapeType>(value.getType()) && !value.getDefiningOp<tosa::ConstShapeOp>();
}

/// Upstream lowers an op only if its shape operands are `tosa.const_shape`.
void useConstantShapes(OpBuilder &builder, Operation *op, ShapeEvaluator &shapes) {
  for (OpOperand &operand : op->getOpOperands()) {
    std::optional<Shape> shape = shapes.lookup(operand.get());
    if (!shape || !isComputedShape(operand.get()))
      continue;
    if (auto constants = getConstantIntValues(getAsOpFoldResult(*shape))) {
      operand.set(tosa::ConstShapeOp::create(builder, op->getLoc(), operand.get().getType(),
                                             builder.getIndexTensorAttr(*constants)));
      shapes.evaluate(operand.get().getDefiningOp());
    }
  }
}

/// Returns the tensor op that stands for a reshape or slice, whose shapes may vary, or null.
Value lowerDynamic(ImplicitLocOpBuilder &builder, Operation *op, const ShapeEvaluator &shapes) {
  if (auto reshape = dyn_cast<tosa::ReshapeOp>(op))
    if (std::optional<Shape> shape = shapes.lookup(reshape.getShape()))
      return tensor::ReshapeOp::create(builder, reshape.getType(), reshape.getInput1(),
                                       tensor::FromElementsOp::create(builder, *shape));
  auto slice = dyn_cast<tosa::SliceOp>(op);
  if (!slice)
    return nullptr;
  std::optional<Shape> start = shapes.lookup(slice.getStart()),
                       size = shapes.lookup(slice.getSize());
  if (!start || !size)
    return nullptr;
  return tensor::ExtractSliceOp::create(
      builder, slice.getInput1(), getAsOpFoldResult(*start), getAsOpFoldResult(*size),
      SmallVector<OpFoldResult>(start->size(), builder.getIndexAttr(1)));
}

struct ResolveTosaShapesPass : impl::ResolveTosaShapesBase<ResolveTosaShapesPass> {
  void runOnOperation() override {
    SmallVector<Operation *> producers, users;
    getOperation()->walk([&](Operation *op) {
      if (llvm::any_of(op->getResultTypes(), llvm::IsaPred<tosa::shapeType>))
        producers.push_back(op);
      else if (isa<tosa::TosaOp>(op) && llvm::any_of(op->getOperands(), isComputedShape))
        users.push_back(op);
    });
    if (users.empty())
      return markAllAnalysesPreserved();

    ShapeEvaluator shapes;
    for (Operation *op : producers)
      shapes.evaluate(op);
    for (Operation *op : users) {
      ImplicitLocOpBuilder builder(op->getLoc(), op);
      useConstantShapes(builder, op, shapes);
      if (llvm::none_of(op->getOperands(), isComputedShape))
        continue;
      if (Value lowered = lowerDynamic(builder, op, shapes)) {
        util::carryAttributes(op, lowered.getDefiningOp());
        op->getResult(0).replaceAllUsesWith(castTo(builder, op->getResult(0).getType(), lowered));
        op->erase();
      }
    }
  }
};

} // namespace
} // namespace passlens::input
