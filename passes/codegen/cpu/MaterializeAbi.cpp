#include "passes/codegen/Kernels.h"
#include "passes/codegen/Passes.h"

#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/LLVMIR/FunctionCallUtils.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_CPUMATERIALIZEABI
#include "passes/codegen/Passes.h.inc"

namespace {

/// Reads the kernel's old arguments from the two arrays that the runtime passes.
class ArgumentReader {
public:
  ArgumentReader(OpBuilder &builder, Value bindings, Value scalars)
      : builder(builder), converter(builder.getContext()), bindings(bindings), scalars(scalars) {}

  Value next(Type type, Location loc) {
    if (isa<MemRefType>(type))
      return fromLlvm(describe(type, loadSlot(bindings, nextBinding++, bindings.getType(), loc)),
                      type);
    return fromLlvm(loadSlot(scalars, nextScalar++, converter.convertType(type), loc), type);
  }

  Value fromLlvm(Value value, Type type) {
    if (value.getType() == type)
      return value;
    return UnrealizedConversionCastOp::create(builder, value.getLoc(), type, value).getResult(0);
  }

private:
  Value loadSlot(Value array, int32_t slot, Type type, Location loc) {
    Value address = LLVM::GEPOp::create(builder, loc, array.getType(), builder.getI64Type(), array,
                                        ArrayRef<LLVM::GEPArg>{slot});
    return LLVM::LoadOp::create(builder, loc, type, address);
  }

  /// A binding is only ever viewed, and a view reads neither its size nor its stride.
  Value describe(Type type, Value data) {
    Location loc = data.getLoc();
    auto descriptor = MemRefDescriptor::poison(builder, loc, converter.convertType(type));
    descriptor.setAllocatedPtr(builder, loc, data);
    descriptor.setAlignedPtr(builder, loc, data);
    descriptor.setConstantOffset(builder, loc, 0);
    return descriptor;
  }

  OpBuilder &builder;
  LLVMTypeConverter converter;
  Value bindings, scalars;
  int32_t nextBinding = 0, nextScalar = 0;
};

LogicalResult rewriteSignature(func::FuncOp kernel) {
  auto builder = OpBuilder::atBlockBegin(&kernel.front());
  if (failed(checkParameters(kernel)))
    return failure();

  if (kernel.getNumArguments() < 2)
    return kernel.emitError("a kernel must end with a group index and a group count");

  Block &entry = kernel.front();
  SmallVector<BlockArgument> old(entry.getArguments());
  Type pointer = LLVM::LLVMPointerType::get(kernel.getContext()), i64 = builder.getI64Type();
  SmallVector<Type> types{pointer, pointer, i64, i64};
  auto added = llvm::to_vector(entry.addArguments(types, SmallVector(4, kernel.getLoc())));

  ArgumentReader reader(builder, added[0], added[1]);
  for (BlockArgument argument : ArrayRef(old).drop_back(2))
    argument.replaceAllUsesWith(reader.next(argument.getType(), argument.getLoc()));
  for (auto [argument, integer] : llvm::zip(ArrayRef(old).take_back(2), drop_begin(added, 2)))
    Value(argument).replaceAllUsesWith(reader.fromLlvm(integer, argument.getType()));
  entry.eraseArguments(0, old.size());
  kernel.removeArgAttrsAttr();
  kernel.setType(builder.getFunctionType(types, {}));
  return success();
}

/// Upstream's lowering prints to stdout and aborts, which would look like a crash.
LogicalResult lowerAssertion(cf::AssertOp assertion, ModuleOp module, unsigned number) {
  OpBuilder builder(assertion);
  Location loc = assertion.getLoc();
  FailureOr<LLVM::LLVMFuncOp> fail = LLVM::lookupOrCreateFn(
      builder, module, "passlensKernelFailed", LLVM::LLVMPointerType::get(module.getContext()),
      LLVM::LLVMVoidType::get(module.getContext()));
  if (failed(fail))
    return failure();
  // Tells LLVM that the failing branch is cold and never rejoins the loop.
  fail->setPassthroughAttr(builder.getStrArrayAttr({"noreturn", "cold"}));

  auto check = scf::IfOp::create(builder, loc, assertion.getArg(), /*withElseRegion=*/true);
  builder.setInsertionPoint(check.elseYield());
  Value text = LLVM::createGlobalString(loc, builder, "kernel_failure_" + std::to_string(number),
                                        failureMessage(assertion) + '\0', LLVM::Linkage::Private);
  LLVM::CallOp::create(builder, loc, *fail, text);
  assertion.erase();
  return success();
}

struct CpuMaterializeAbiPass : impl::CpuMaterializeAbiBase<CpuMaterializeAbiPass> {
  void runOnOperation() override {
    hal::ExecutableVariantOp variant = getOperation();
    ModuleOp module = variant.getInnerModule();
    if (!module || gpuApiOf(module))
      return;
    for (auto exported : variant->getRegion(0).getOps<hal::ExecutableExportOp>()) {
      func::FuncOp kernel = takeDistributedKernel(exported, "passlens-cpu-distribute-loops");
      if (!kernel || failed(rewriteSignature(kernel)))
        return signalPassFailure();
    }

    unsigned count = 0;
    WalkResult walk = module.walk([&](cf::AssertOp assertion) -> WalkResult {
      return lowerAssertion(assertion, module, count++);
    });
    if (walk.wasInterrupted())
      signalPassFailure();
  }
};

} // namespace
} // namespace passlens::codegen
