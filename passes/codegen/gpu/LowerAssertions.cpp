#include "core/runtime/GpuKernel.h"
#include "passes/codegen/Cleanup.h"
#include "passes/codegen/Kernels.h"
#include "passes/codegen/gpu/Passes.h"
#include "passes/util/Storage.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_GPULOWERASSERTIONS
#include "passes/codegen/gpu/Passes.h.inc"

namespace {

/// Mesa's lavapipe gives each thread 65,535 iterations in all, and then silently leaves every loop
/// after its first. A last loop of two iterations shows whether that has happened.
void assertLoopsFinished(gpu::GPUFuncOp kernel) {
  ImplicitLocOpBuilder b(kernel.getLoc(), kernel.front().getTerminator());
  Value zero = arith::ConstantIntOp::create(b, 0, 64), one = arith::ConstantIntOp::create(b, 1, 64);
  // The share is a multiple of 64, which the driver cannot know.
  Value alsoZero = arith::AndIOp::create(b, kernel.getArgument(runtime::ScratchShareSlot), one);
  Value two = arith::AddIOp::create(b, alsoZero, arith::ConstantIntOp::create(b, 2, 64));
  auto count = scf::ForOp::create(
      b, zero, two, one, zero, [&](OpBuilder &, Location, Value, ValueRange iterations) {
        scf::YieldOp::create(b, Value(arith::AddIOp::create(b, iterations[0], one)));
      });
  cf::AssertOp::create(b,
                       arith::CmpIOp::create(b, arith::CmpIPredicate::eq, count.getResult(0), two),
                       "the Vulkan device left a loop early, as Mesa's software device does after "
                       "65,535 iterations in one thread; run this on a card or on the CPU");
}

/// A view of the start of the scratch memory, which grows to hold it.
Value anyBuffer(ImplicitLocOpBuilder &b, gpu::GPUFuncOp kernel, MemRefType type) {
  if (!type.hasStaticShape() || !type.getLayout().isIdentity())
    return nullptr;
  int64_t bytes = type.getNumElements() * util::storageBytes(type.getElementType());
  if (auto present = kernel->getParentOp()->getAttrOfType<IntegerAttr>(kScratchBytesAttr))
    bytes = std::max(bytes, present.getInt());
  kernel->getParentOp()->setAttr(kScratchBytesAttr, b.getI64IntegerAttr(bytes));
  return memref::ViewOp::create(b, type, kernel.getArgument(runtime::ScratchSlot),
                                arith::ConstantIndexOp::create(b, 0), ValueRange());
}

/// What a block yields in place of a value that it did not compute.
Value placeholder(ImplicitLocOpBuilder &b, gpu::GPUFuncOp kernel, Type type) {
  if (auto memref = dyn_cast<MemRefType>(type))
    return anyBuffer(b, kernel, memref);
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Value part = placeholder(b, kernel, complex.getElementType());
    return complex::CreateOp::create(b, type, part, part);
  }
  TypedAttr zero = b.getZeroAttr(type);
  return zero ? arith::ConstantOp::create(b, zero) : Value();
}

/// Moves the rest of the block into a branch that runs only if the assertion holds.
LogicalResult lower(cf::AssertOp assertion, gpu::GPUFuncOp kernel, int32_t number) {
  ImplicitLocOpBuilder b(assertion.getLoc(), assertion);
  Block *block = assertion->getBlock();
  Operation *terminator = block->getTerminator();
  SmallVector<OpOperand *> leaving;
  SmallVector<Value> computed;
  for (OpOperand &operand : terminator->getOpOperands()) {
    Operation *producer = operand.get().getDefiningOp();
    if (producer && producer->getBlock() == block && assertion->isBeforeInBlock(producer)) {
      leaving.push_back(&operand);
      computed.push_back(operand.get());
    }
  }

  auto branch = scf::IfOp::create(b, ValueRange(computed).getTypes(), assertion.getArg(),
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  branch.thenBlock()->getOperations().splice(branch.thenBlock()->end(), block->getOperations(),
                                             std::next(assertion->getIterator()),
                                             terminator->getIterator());
  b.setInsertionPointToEnd(branch.thenBlock());
  scf::YieldOp::create(b, computed);
  for (auto [operand, result] : llvm::zip_equal(leaving, branch.getResults()))
    operand->set(result);

  b.setInsertionPointToEnd(branch.elseBlock());
  Value word = memref::ViewOp::create(b, MemRefType::get({}, b.getI32Type()),
                                      kernel.getArgument(runtime::StatusSlot),
                                      arith::ConstantIndexOp::create(b, 0), ValueRange());
  memref::StoreOp::create(b, arith::ConstantIntOp::create(b, number, 32), word);
  auto placeholders = llvm::map_to_vector(
      computed, [&](Value value) { return placeholder(b, kernel, value.getType()); });
  if (llvm::is_contained(placeholders, Value()))
    return assertion.emitError("a GPU kernel cannot check this in a region that yields a tensor of "
                               "dynamic shape; run it on the CPU");
  scf::YieldOp::create(b, placeholders);
  assertion.erase();
  return success();
}

struct GpuLowerAssertionsPass : impl::GpuLowerAssertionsBase<GpuLowerAssertionsPass> {
  void runOnOperation() override {
    gpu::GPUModuleOp module = getOperation();
    gpu::GPUFuncOp kernel = outlinedKernel(module);
    if (!kernel || module->hasAttr(kMessagesAttr))
      return markAllAnalysesPreserved();
    if (gpuApiOf(module) == GpuApi::Vulkan)
      assertLoopsFinished(kernel);

    SmallVector<Attribute> messages;
    for (Operation *op : collectOps(kernel, llvm::IsaPred<cf::AssertOp>)) {
      auto assertion = cast<cf::AssertOp>(op);
      Attribute message = StringAttr::get(&getContext(), failureMessage(assertion));
      if (!llvm::is_contained(messages, message))
        messages.push_back(message);
      auto number = int32_t(llvm::find(messages, message) - messages.begin()) + 1;
      if (failed(lower(assertion, kernel, number)))
        return signalPassFailure();
    }
    module->setAttr(kMessagesAttr, ArrayAttr::get(&getContext(), messages));
  }
};

} // namespace
} // namespace passlens::codegen
