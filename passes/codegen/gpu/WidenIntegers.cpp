#include "passes/codegen/Cleanup.h"
#include "passes/codegen/Kernels.h"
#include "passes/codegen/gpu/Passes.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_GPUWIDENINTEGERS
#include "passes/codegen/gpu/Passes.h.inc"

namespace {

/// The next integer type that Vulkan has. Any other type stays as it is.
Type widened(Type type) {
  if (auto memref = dyn_cast<MemRefType>(type))
    return memref.clone(widened(memref.getElementType()));
  if (!type.isInteger() || type.isInteger(1) || type.getIntOrFloatBitWidth() > 64)
    return type;
  return IntegerType::get(type.getContext(),
                          llvm::bit_ceil(std::max(8U, type.getIntOrFloatBitWidth())));
}

bool isOdd(Type type) { return type.isInteger() && widened(type) != type; }

Value constantLike(ImplicitLocOpBuilder &b, Value like, uint64_t value) {
  return arith::ConstantOp::create(b, b.getIntegerAttr(like.getType(), int64_t(value)));
}

/// Unsigned order survives sign extension, so comparisons, minui and maxui are not among these.
bool needsZeroExtension(Operation *op) {
  return isa<arith::DivUIOp, arith::RemUIOp, arith::ShRUIOp, arith::ExtUIOp, arith::UIToFPOp,
             arith::IndexCastUIOp>(op);
}

/// Redoes an arithmetic op on wide values, and gives its result sign-extended from its own width.
Value computeWide(Operation *op) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  Type type = op->getResult(0).getType(), wide = widened(type);
  if (auto constant = dyn_cast<arith::ConstantIntOp>(op))
    return arith::ConstantIntOp::create(b, wide, constant.value());
  SmallVector<Value> operands;
  for (Value operand : op->getOperands()) {
    Type narrow = operand.getType();
    if (isOdd(narrow)) {
      operand = UnrealizedConversionCastOp::create(b, widened(narrow), operand).getResult(0);
      uint64_t mask = llvm::maxUIntN(narrow.getIntOrFloatBitWidth());
      if (needsZeroExtension(op))
        operand = arith::AndIOp::create(b, operand, constantLike(b, operand, mask));
    }
    operands.push_back(operand);
  }
  Value result = operands.front();
  if (!isa<CastOpInterface>(op) || result.getType() != wide) {
    Operation *copy = b.clone(*op);
    copy->setOperands(operands);
    // The flags spoke of the narrow type.
    if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(copy))
      copy->setAttr(flagged.getIntegerOverflowAttrName(),
                    b.getAttr<arith::IntegerOverflowFlagsAttr>(arith::IntegerOverflowFlags::none));
    result = copy->getResult(0);
    result.setType(wide);
  }
  if (!isOdd(type))
    return result;
  Value spare =
      constantLike(b, result, wide.getIntOrFloatBitWidth() - type.getIntOrFloatBitWidth());
  return arith::ShRSIOp::create(b, arith::ShLIOp::create(b, result, spare), spare);
}

/// Vulkan's booleans have logic only, which on one bit can do all that arithmetic does.
void replaceArithmeticByLogic(Operation *op) {
  if (op->getNumResults() != 1 || !op->getResult(0).getType().isInteger(1))
    return;
  ImplicitLocOpBuilder b(op->getLoc(), op);
  if (isa<arith::AddIOp, arith::SubIOp>(op))
    op->replaceAllUsesWith(arith::XOrIOp::create(b, op->getOperand(0), op->getOperand(1)));
  else if (isa<arith::MulIOp, arith::MaxSIOp, arith::MinUIOp>(op))
    op->replaceAllUsesWith(arith::AndIOp::create(b, op->getOperand(0), op->getOperand(1)));
  else if (isa<arith::MinSIOp, arith::MaxUIOp>(op))
    op->replaceAllUsesWith(arith::OrIOp::create(b, op->getOperand(0), op->getOperand(1)));
  else
    return;
  op->erase();
}

/// Upstream orders booleans only as unsigned. As signed, true is -1, so the order is the reverse.
void compareBooleansUnsigned(arith::CmpIOp op) {
  using enum arith::CmpIPredicate;
  if (!op.getLhs().getType().isInteger(1))
    return;
  for (auto [from, to] : {std::pair{slt, ugt}, {sle, uge}, {sgt, ult}, {sge, ule}})
    if (op.getPredicate() == from)
      op.setPredicate(to);
}

/// Upstream refuses these conversions of a boolean, or drops its sign.
void convertBooleanAsInteger(Operation *op) {
  if (!isa<arith::SIToFPOp, arith::IndexCastOp, arith::IndexCastUIOp>(op) ||
      !op->getOperand(0).getType().isInteger(1))
    return;
  OpBuilder builder(op);
  op->setOperand(0, convertScalarToDtype(builder, op->getLoc(), op->getOperand(0),
                                         builder.getI32Type(), isa<arith::IndexCastUIOp>(op)));
}

/// Upstream's form compares the dividend with its magnitude, and so takes the least for positive.
void remainderByDivision(arith::RemSIOp op) {
  // Indices are never that low, and their unsigned remainder is the cheaper.
  if (op.getType().isIndex())
    return;
  ImplicitLocOpBuilder b(op.getLoc(), op);
  Value quotient = arith::DivSIOp::create(b, op.getLhs(), op.getRhs());
  op->replaceAllUsesWith(
      arith::SubIOp::create(b, op.getLhs(), arith::MulIOp::create(b, quotient, op.getRhs())));
  op.erase();
}

struct GpuWidenIntegersPass : impl::GpuWidenIntegersBase<GpuWidenIntegersPass> {
  void runOnOperation() override {
    gpu::GPUFuncOp kernel = outlinedKernel(getOperation());
    if (!kernel || gpuApiOf(kernel) != GpuApi::Vulkan)
      return markAllAnalysesPreserved();
    kernel.walk(remainderByDivision);
    kernel.walk(convertBooleanAsInteger);
    kernel.walk(replaceArithmeticByLogic);
    kernel.walk(compareBooleansUnsigned);
    auto computesOdd = [](Operation *op) {
      return op->getNumResults() == 1 && op->getNumRegions() == 0 && isMemoryEffectFree(op) &&
             (isOdd(op->getResultTypes()[0]) || llvm::any_of(op->getOperandTypes(), isOdd));
    };
    SmallVector<Operation *> ops = collectOps(kernel, computesOdd);
    if (ops.empty())
      return;
    for (Operation *op : ops) {
      OpBuilder builder(op);
      op->replaceAllUsesWith(UnrealizedConversionCastOp::create(
          builder, op->getLoc(), op->getResultTypes(), computeWide(op)));
      op->erase();
    }
    // Loops, branches and memory only carry values. With these retyped, the casts fold away.
    auto retype = [](Value value) { value.setType(widened(value.getType())); };
    kernel.walk([&](Operation *op) {
      if (isa<UnrealizedConversionCastOp, RegionBranchOpInterface>(op) ||
          isa<memref::MemRefDialect>(op->getDialect()))
        llvm::for_each(op->getResults(), retype);
    });
    kernel.walk([&](Block *block) { llvm::for_each(block->getArguments(), retype); });
    cleanUp(kernel);
  }
};

} // namespace
} // namespace passlens::codegen
