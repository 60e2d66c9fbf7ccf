#include "passes/rt/host/HostVectors.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace passlens::rt {

using namespace mlir;

namespace {

/// One access for each row. All of an access's vectors, such as its mask, have the same shape.
template <typename Op>
LogicalResult accessByRows(Op op, PatternRewriter &rewriter) {
  VectorType type = op.getVectorType();
  OperandRange indices = op->getOperands().slice(0, 0);
  if constexpr (!std::is_same_v<Op, vector::ScatterOp>)
    indices = op.getIndices();
  auto memory = dyn_cast<MemRefType>(op.getBase().getType());
  if (type.getRank() < 2 || type.isScalable() || !memory ||
      isa<VectorType>(memory.getElementType()))
    return failure();
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  Value result = op->getNumResults() ? ub::PoisonOp::create(b, type) : Value();
  for (int64_t row : llvm::seq(type.getDimSize(0))) {
    SmallVector<Value> operands(op->getOperands());
    for (Value &operand : operands)
      if (isa<VectorType>(operand.getType()))
        operand = vector::ExtractOp::create(b, operand, row);
    // Leading dimensions that the memref lacks have one row.
    if (row > 0 && indices.size() >= type.getShape().size()) {
      Value &index = operands[indices.getBeginOperandIndex() + indices.size() - type.getRank()];
      index = arith::AddIOp::create(b, index, arith::ConstantIndexOp::create(b, row));
    }
    SmallVector<Type> rowType(op->getNumResults(), VectorType::Builder(type).dropDim(0));
    auto part = Op::create(b, rowType, operands, op->getAttrs());
    part.removeAlignmentAttr();
    if (result)
      result = vector::InsertOp::create(b, part->getResult(0), result, row);
  }
  result ? rewriter.replaceOp(op, result) : rewriter.eraseOp(op);
  return success();
}

/// LLVM can index only the last dimension by a value, so this tries each row of the first other.
template <typename Op>
LogicalResult selectRow(Op op, PatternRewriter &rewriter) {
  constexpr bool inserts = std::is_same_v<Op, vector::InsertOp>;
  Value whole = op->getOperand(inserts ? 1 : 0);
  auto type = cast<VectorType>(whole.getType());
  SmallVector<OpFoldResult> position = op.getMixedPosition();
  int64_t dim = llvm::find_if(position, llvm::IsaPred<Value>) - position.begin();
  if (dim == std::ssize(position) || dim == type.getRank() - 1)
    return failure();
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  auto wanted = cast<Value>(position[dim]);
  Value result;
  for (int64_t row : llvm::seq(type.getDimSize(dim))) {
    position[dim] = b.getI64IntegerAttr(row);
    Value candidate;
    if constexpr (inserts)
      candidate = vector::InsertOp::create(b, op.getValueToStore(), whole, position);
    else
      candidate = vector::ExtractOp::create(b, whole, position);
    if (result) {
      Value isRow = arith::CmpIOp::create(b, arith::CmpIPredicate::eq, wanted,
                                          arith::ConstantIndexOp::create(b, row));
      candidate = arith::SelectOp::create(b, isRow, candidate, result);
    }
    result = candidate;
  }
  rewriter.replaceOp(op, result);
  return success();
}

} // namespace

void populateVectorRowPatterns(RewritePatternSet &patterns) {
  patterns.add(accessByRows<vector::LoadOp>)
      .add(accessByRows<vector::StoreOp>)
      .add(accessByRows<vector::MaskedLoadOp>)
      .add(accessByRows<vector::MaskedStoreOp>)
      .add(accessByRows<vector::ScatterOp>)
      .add(selectRow<vector::ExtractOp>)
      .add(selectRow<vector::InsertOp>);
}

} // namespace passlens::rt
