#include "core/runtime/GpuKernel.h"
#include "passes/codegen/Cleanup.h"
#include "passes/codegen/IndexMath.h"
#include "passes/codegen/gpu/Passes.h"
#include "passes/util/Storage.h"

#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_GPUPLACEBUFFERS
#include "passes/codegen/gpu/Passes.h.inc"

namespace {

constexpr uint64_t kAlignment = 64;

/// Whether a loop may pass the buffer to its next iteration, so that one place is not enough.
bool escapes(Value buffer) {
  return llvm::any_of(buffer.getUses(), [](OpOperand &use) {
    Operation *user = use.getOwner();
    if (isa<ViewLikeOpInterface, arith::SelectOp>(user))
      return escapes(user->getResult(0));
    if (!user->hasTrait<OpTrait::IsTerminator>())
      return false;
    auto branch = dyn_cast<scf::IfOp>(user->getParentOp());
    return !branch || escapes(branch.getResult(use.getOperandNumber()));
  });
}

class Placer {
public:
  explicit Placer(gpu::GPUFuncOp kernel) : kernel(kernel), builder(kernel) {}

  LogicalResult run() {
    kernel.walk([](memref::DeallocOp op) { op.erase(); });
    SmallVector<Operation *> dynamic;
    for (Operation *op : collectOps(
             kernel, llvm::IsaPred<memref::AllocOp, memref::AllocaOp, memref::GetGlobalOp>)) {
      auto type = cast<MemRefType>(op->getResult(0).getType());
      builder.setInsertionPoint(op);
      if (gpu::GPUDialect::hasWorkgroupMemoryAddressSpace(type)) {
        replace(op, kernel.addWorkgroupAttribution(type, op->getLoc()));
      } else if (!type.getLayout().isIdentity() || !util::isStorable(type.getElementType()) ||
                 (!isa<memref::GetGlobalOp>(op) && escapes(op->getResult(0)))) {
        return op->emitError("a GPU kernel has no room for this temporary; give it a static shape"
                             ", or run it on the CPU");
      } else if (auto read = dyn_cast<memref::GetGlobalOp>(op)) {
        if (failed(placeConstant(read)))
          return failure();
      } else if (type.hasStaticShape()) {
        replaceByView(op, runtime::ScratchSlot, builder.getIndexAttr(int64_t(scratchBytes)));
        scratchBytes += llvm::alignTo(
            type.getNumElements() * util::storageBytes(type.getElementType()), kAlignment);
      } else {
        dynamic.push_back(op);
      }
    }
    for (auto [number, op] : llvm::enumerate(dynamic))
      placeInShare(op, int64_t(number));
    describe(kernel->getParentOp(), dynamic.size());
    return success();
  }

private:
  static void replace(Operation *op, Value value) {
    op->getResult(0).replaceAllUsesWith(value);
    op->erase();
  }

  void replaceByView(Operation *op, runtime::GpuSlot slot, OpFoldResult offset) {
    Value start = IndexMath(builder, op->getLoc()).value(offset);
    replace(op, memref::ViewOp::create(builder, op->getLoc(), op->getResult(0).getType(),
                                       kernel.getArgument(slot), start, op->getOperands()));
  }

  LogicalResult placeConstant(memref::GetGlobalOp read) {
    auto global = SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(read, read.getNameAttr());
    ElementsAttr value = global.getConstantInitValue();
    size_t offset = llvm::alignTo(constants.size(), kAlignment);
    constants.resize(offset);
    if (auto resource = dyn_cast_or_null<DenseResourceElementsAttr>(value))
      llvm::append_range(constants, resource.getData());
    else if (value)
      llvm::append_range(constants, util::storedBytes(value));
    MemRefType type = read.getType();
    if (std::ssize(constants) - int64_t(offset) !=
        type.getNumElements() * util::storageBytes(type.getElementType()))
      return read.emitError("a GPU kernel can read only constants whose data is in the module");
    replaceByView(read, runtime::ConstantsSlot, builder.getIndexAttr(int64_t(offset)));
    return success();
  }

  void placeInShare(Operation *op, int64_t number) {
    builder.setInsertionPoint(op);
    Location loc = op->getLoc();
    IndexMath math(builder, loc);
    auto type = cast<MemRefType>(op->getResult(0).getType());
    Value share = arith::IndexCastOp::create(builder, loc, builder.getIndexType(),
                                             kernel.getArgument(runtime::ScratchShareSlot));
    OpFoldResult bytes =
        math.mul(math.product(getMixedValues(type.getShape(), op->getOperands(), builder)),
                 math.constant(util::storageBytes(type.getElementType())));
    Value fits =
        arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::ule, math.value(bytes), share);
    cf::AssertOp::create(builder, loc, fits,
                         "a temporary of a GPU kernel is larger than each of its tensors; give it "
                         "a static shape, or run it on the CPU");
    replaceByView(
        op, runtime::ScratchSlot,
        math.add(math.constant(int64_t(scratchBytes)), math.mul(share, math.constant(number))));
  }

  void describe(Operation *module, size_t shares) {
    if (!constants.empty())
      module->setAttr(kConstantsAttr, builder.getStringAttr(constants));
    if (scratchBytes != 0)
      module->setAttr(kScratchBytesAttr, builder.getI64IntegerAttr(int64_t(scratchBytes)));
    if (shares != 0)
      module->setAttr(kScratchSharesAttr, builder.getI64IntegerAttr(int64_t(shares)));
  }

  gpu::GPUFuncOp kernel;
  OpBuilder builder;
  std::string constants;
  uint64_t scratchBytes = 0;
};

struct GpuPlaceBuffersPass : impl::GpuPlaceBuffersBase<GpuPlaceBuffersPass> {
  void runOnOperation() override {
    gpu::GPUFuncOp kernel = outlinedKernel(getOperation());
    if (!kernel)
      return markAllAnalysesPreserved();
    if (failed(Placer(kernel).run()))
      return signalPassFailure();
    getOperation().walk([](memref::GlobalOp global) { global.erase(); });
    RewritePatternSet patterns(&getContext());
    memref::DimOp::getCanonicalizationPatterns(patterns, &getContext());
    cleanUp(kernel, std::move(patterns));
  }
};

} // namespace
} // namespace passlens::codegen
