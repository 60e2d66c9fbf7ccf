#include "passes/codegen/Cleanup.h"
#include "passes/codegen/IndexMath.h"
#include "passes/codegen/Passes.h"

#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_GUARDKERNELS
#include "passes/codegen/Passes.h.inc"

namespace {

using arith::CmpIPredicate;

/// Inserts the assertions that one op relies on, just before it.
class Guard {
public:
  explicit Guard(Operation *op) : builder(op), loc(op->getLoc()), math(builder, loc) {}

  void check(linalg::LinalgOp op) {
    SmallVector<OpFoldResult> extents, lasts;
    Value noIterations = arith::ConstantIntOp::create(builder, loc, 0, 1);
    for (Range range : op.createLoopRanges(builder, loc)) {
      extents.push_back(range.size);
      lasts.push_back(math.sub(range.size, math.constant(1)));
      noIterations = either(noIterations, compare(CmpIPredicate::eq, range.size, math.constant(0)));
    }
    for (OpOperand &operand : op->getOpOperands())
      for (auto [axis, expr] : llvm::enumerate(op.getMatchingIndexingMap(&operand).getResults())) {
        OpFoldResult extent = extentOf(operand.get(), axis);
        if (auto loop = dyn_cast<AffineDimExpr>(expr))
          require(compare(CmpIPredicate::eq, extent, extents[loop.getPosition()]),
                  "the operands' shapes do not match");
        else
          require(either(noIterations, inRange(math.apply(expr, lasts), extent)),
                  "an operand is too small for the other shapes");
      }
  }

  void check(OffsetSizeAndStrideOpInterface slice, Value base) {
    for (auto [axis, offset, size, stride] :
         llvm::enumerate(slice.getMixedOffsets(), slice.getMixedSizes(), slice.getMixedStrides())) {
      OpFoldResult extent = extentOf(base, axis);
      OpFoldResult last = math.add(offset, math.mul(math.sub(size, math.constant(1)), stride));
      Value first = inRange(offset, extent);
      Value fits = builder.createOrFold<arith::AndIOp>(loc, first, inRange(last, extent));
      require(either(fits, compare(CmpIPredicate::eq, size, math.constant(0))),
              "the slice reaches outside the tensor");
    }
  }

  void check(Value tensor, ValueRange indices) {
    for (auto [axis, index] : llvm::enumerate(indices))
      require(inRange(index, extentOf(tensor, axis)), "an index is outside the tensor");
  }

  void check(bufferization::MaterializeInDestinationOp store) {
    for (int64_t axis : llvm::seq(store.getSource().getType().getRank())) {
      OpFoldResult stored = extentOf(store.getSource(), axis);
      require(compare(CmpIPredicate::eq, stored, extentOf(store.getDest(), axis)),
              "the result's shape does not match its destination");
    }
  }

private:
  OpFoldResult extentOf(Value shaped, int64_t axis) {
    return linalg::createFoldedDimOp(builder, loc, shaped, axis);
  }

  Value compare(CmpIPredicate predicate, OpFoldResult lhs, OpFoldResult rhs) {
    Value left = math.value(lhs);
    return builder.createOrFold<arith::CmpIOp>(loc, predicate, left, math.value(rhs));
  }

  /// Unsigned, so that a negative index fails too.
  Value inRange(OpFoldResult index, OpFoldResult extent) {
    return compare(CmpIPredicate::ult, index, extent);
  }

  Value either(Value lhs, Value rhs) { return builder.createOrFold<arith::OrIOp>(loc, lhs, rhs); }

  void require(Value condition, StringRef otherwise) {
    if (!matchPattern(condition, m_One()))
      cf::AssertOp::create(builder, loc, condition, otherwise);
  }

  OpBuilder builder;
  Location loc;
  IndexMath math;
};

struct GuardKernelsPass : impl::GuardKernelsBase<GuardKernelsPass> {
  void runOnOperation() override {
    getOperation().walk([](Operation *op) {
      llvm::TypeSwitch<Operation *>(op)
          .Case([](linalg::LinalgOp op) {
            if (op.hasDynamicShape())
              Guard(op).check(op);
          })
          .Case<tensor::ExtractSliceOp, memref::SubViewOp>(
              [](auto op) { Guard(op).check(op, op.getSource()); })
          .Case([](tensor::InsertSliceOp op) { Guard(op).check(op, op.getDest()); })
          .Case([](tensor::ExtractOp op) { Guard(op).check(op.getTensor(), op.getIndices()); })
          .Case([](tensor::InsertOp op) { Guard(op).check(op.getDest(), op.getIndices()); })
          .Case([](bufferization::MaterializeInDestinationOp op) { Guard(op).check(op); });
    });
    RewritePatternSet patterns = extentPatterns(&getContext());
    cf::AssertOp::getCanonicalizationPatterns(patterns, &getContext());
    cleanUp(getOperation(), std::move(patterns));
  }
};

} // namespace
} // namespace passlens::codegen
