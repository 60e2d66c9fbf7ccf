#include "core/runtime/GpuKernel.h"
#include "passes/codegen/Kernels.h"
#include "passes/codegen/gpu/Passes.h"
#include "passes/codegen/gpu/SpirvPatterns.h"

#include "mlir/Conversion/ArithToSPIRV/ArithToSPIRV.h"
#include "mlir/Conversion/ComplexToSPIRV/ComplexToSPIRV.h"
#include "mlir/Conversion/GPUToSPIRV/GPUToSPIRV.h"
#include "mlir/Conversion/IndexToSPIRV/IndexToSPIRV.h"
#include "mlir/Conversion/MathToSPIRV/MathToSPIRV.h"
#include "mlir/Conversion/SCFToSPIRV/SCFToSPIRV.h"
#include "mlir/Conversion/UBToSPIRV/UBToSPIRV.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_GPUCONVERTTOSPIRV
#include "passes/codegen/gpu/Passes.h.inc"

namespace {

using spirv::Capability;

/// All that a kernel may use. The device checks what it does use.
spirv::TargetEnvAttr richestTarget(MLIRContext *context) {
  auto features = spirv::VerCapExtAttr::get(
      spirv::Version::V_1_5,
      {Capability::Shader, Capability::PhysicalStorageBufferAddresses, Capability::Int8,
       Capability::Int16, Capability::Int64, Capability::Float16, Capability::Float64,
       Capability::StorageBuffer8BitAccess, Capability::StorageBuffer16BitAccess},
      {}, context);
  return spirv::TargetEnvAttr::get(features, spirv::getDefaultResourceLimits(context),
                                   spirv::ClientAPI::Vulkan);
}

/// Upstream sets a loop's results only in its body, so a loop without iterations gives garbage.
void keepInitsOfEmptyLoop(scf::ForOp loop) {
  if (std::optional<APInt> count = loop.getStaticTripCount(); count && !count->isZero())
    return;
  ImplicitLocOpBuilder b(loop.getLoc(), loop->getNextNode());
  for (auto [result, init] : llvm::zip_equal(loop.getResults(), loop.getInitArgs())) {
    auto order = loop.getUnsignedCmp() ? arith::CmpIPredicate::ult : arith::CmpIPredicate::slt;
    Value runs = arith::CmpIOp::create(b, order, loop.getLowerBound(), loop.getUpperBound());
    auto choice = arith::SelectOp::create(b, runs, result, init);
    result.replaceAllUsesExcept(choice, choice);
  }
}

class Converter {
public:
  explicit Converter(gpu::GPUFuncOp kernel)
      : kernel(kernel), b(kernel.getLoc(), kernel), target(richestTarget(kernel.getContext())),
        types(target, {.use64bitIndex = true}) {
    addKernelTypeConversions(types);
  }

  LogicalResult run() {
    kernel.walk(keepInitsOfEmptyLoop);
    module = spirv::ModuleOp::create(b, spirv::AddressingModel::PhysicalStorageBuffer64,
                                     spirv::MemoryModel::GLSL450);
    module->setAttr(spirv::getTargetEnvAttrName(), target);
    b.setInsertionPointToStart(module.getBody());
    function = spirv::FuncOp::create(b, kernel.getName(), b.getFunctionType({}, {}));
    b.setInsertionPointToStart(function.addEntryBlock());
    readSlots();
    if (failed(declareWorkgroupMemory()))
      return failure();
    function.front().getOperations().splice(function.front().end(), kernel.front().getOperations());
    kernel.erase();
    if (failed(convertBody()))
      return failure();
    module->removeAttr(spirv::getTargetEnvAttrName());
    declareEntryPoint();
    return success();
  }

private:
  void replaceArgument(Value argument, Value value) {
    if (argument.getType() != value.getType())
      value = UnrealizedConversionCastOp::create(b, argument.getType(), value).getResult(0);
    argument.replaceAllUsesWith(value);
  }

  spirv::GlobalVariableOp declare(Type pointer, const Twine &name) {
    OpBuilder outside(function);
    return spirv::GlobalVariableOp::create(outside, b.getLoc(), TypeAttr::get(pointer),
                                           b.getStringAttr(name));
  }

  void readSlots() {
    unsigned count = kernel.getNumArguments();
    auto offsets = llvm::map_to_vector(llvm::seq(count), [](unsigned slot) { return 8 * slot; });
    auto block = spirv::StructType::get(SmallVector<Type>(count, b.getI64Type()), offsets, {},
                                        {{spirv::Decoration::Block, b.getUnitAttr()}});
    spirv::GlobalVariableOp slots =
        declare(spirv::PointerType::get(block, spirv::StorageClass::Uniform), "slots");
    slots.setDescriptorSet(0);
    slots.setBinding(0);
    Value base = spirv::AddressOfOp::create(b, slots);
    for (BlockArgument argument : kernel.getArguments().take_front(count)) {
      if (argument.use_empty())
        continue;
      Value member = spirv::ConstantOp::create(b, b.getI32Type(),
                                               b.getI32IntegerAttr(int(argument.getArgNumber())));
      replaceArgument(argument,
                      spirv::LoadOp::create(b, spirv::AccessChainOp::create(b, base, member)));
    }
  }

  LogicalResult declareWorkgroupMemory() {
    for (auto [number, buffer] : llvm::enumerate(kernel.getWorkgroupAttributions())) {
      Type pointer = types.convertType(buffer.getType());
      if (!pointer)
        return kernel.emitError() << "Vulkan cannot hold " << buffer.getType();
      replaceArgument(buffer,
                      spirv::AddressOfOp::create(b, declare(pointer, "shared" + Twine(number))));
    }
    return success();
  }

  /// The conversion would fail on these with a message about its own workings.
  static WalkResult checkWidths(Operation *op) {
    for (Type type : op->getResultTypes())
      if (type.isIntOrFloat() && type.getIntOrFloatBitWidth() > 64)
        return op->emitError() << "Vulkan has no " << type
                               << "; use at most 64 bits, or run it on the CPU";
    return WalkResult::advance();
  }

  LogicalResult convertBody() {
    if (function.walk(checkWidths).wasInterrupted())
      return failure();
    RewritePatternSet patterns(b.getContext());
    ScfToSPIRVContext regions;
    populateKernelToSpirvPatterns(types, patterns);
    populateGPUToSPIRVPatterns(types, patterns);
    populateSCFToSPIRVPatterns(types, regions, patterns);
    populateMathToSPIRVPatterns(types, patterns);
    populateComplexToSPIRVPatterns(types, patterns);
    arith::populateArithToSPIRVPatterns(types, patterns);
    index::populateIndexToSPIRVPatterns(types, patterns);
    ub::populateUBToSPIRVConversionPatterns(types, patterns);

    ConversionTarget legal(*b.getContext());
    // Upstream has patterns for OpenCL's instructions too, and no Vulkan driver takes those.
    legal.addDynamicallyLegalDialect<spirv::SPIRVDialect>(
        [](Operation *op) { return !op->getName().getStringRef().starts_with("spirv.CL."); });
    legal.addLegalOp<UnrealizedConversionCastOp>();
    DenseSet<Operation *> left;
    if (failed(applyPartialConversion(function, legal, std::move(patterns),
                                      {.unlegalizedOps = &left})))
      return failure();
    SmallVector<UnrealizedConversionCastOp> casts;
    WalkResult walk = function.walk([&](Operation *op) -> WalkResult {
      if (auto cast = dyn_cast<UnrealizedConversionCastOp>(op))
        casts.push_back(cast);
      else if (!isa_and_nonnull<spirv::SPIRVDialect>(op->getDialect()))
        return op->emitOpError() << "of type "
                                 << b.getFunctionType(op->getOperandTypes(), op->getResultTypes())
                                 << " has no form on Vulkan; use other types, or run it on the CPU";
      return WalkResult::advance();
    });
    if (walk.wasInterrupted())
      return failure();
    reconcileUnrealizedCasts(casts);
    return success();
  }

  void declareEntryPoint() {
    SetVector<Capability> capabilities;
    capabilities.insert_range(std::array{Capability::Shader, Capability::Int64,
                                         Capability::PhysicalStorageBufferAddresses});
    SetVector<int32_t> floatWidths;
    auto require = [&](Type type) {
      SmallVector<ArrayRef<Capability>> choices;
      auto pointer = dyn_cast<spirv::PointerType>(type);
      if (pointer && pointer.getStorageClass() == spirv::StorageClass::PhysicalStorageBuffer)
        cast<spirv::SPIRVType>(pointer.getPointeeType())
            .getCapabilities(choices, spirv::StorageClass::StorageBuffer);
      else if (!pointer)
        cast<spirv::SPIRVType>(type).getCapabilities(choices);
      for (ArrayRef<Capability> choice : choices)
        capabilities.insert(choice.front());
      if (type.isFloat())
        floatWidths.insert(int32_t(type.getIntOrFloatBitWidth()));
    };
    function.walk([&](Operation *op) { llvm::for_each(op->getResultTypes(), require); });

    b.setInsertionPointToEnd(module.getBody());
    SmallVector<Attribute> variables;
    for (auto variable : module.getOps<spirv::GlobalVariableOp>())
      variables.push_back(FlatSymbolRefAttr::get(variable));
    spirv::EntryPointOp::create(b, spirv::ExecutionModel::GLCompute, function, variables);
    spirv::ExecutionModeOp::create(b, function, spirv::ExecutionMode::LocalSize,
                                   ArrayRef<int32_t>{runtime::gpuWorkgroupSize, 1, 1});
    // Otherwise a driver may assume that there are no NaNs and no infinities.
    for (int32_t width : floatWidths) {
      capabilities.insert(Capability::SignedZeroInfNanPreserve);
      spirv::ExecutionModeOp::create(b, function, spirv::ExecutionMode::SignedZeroInfNanPreserve,
                                     ArrayRef(width));
    }
    module.setVceTripleAttr(spirv::VerCapExtAttr::get(
        target.getVersion(), capabilities.getArrayRef(), {}, b.getContext()));
  }

  gpu::GPUFuncOp kernel;
  ImplicitLocOpBuilder b;
  spirv::TargetEnvAttr target;
  SPIRVTypeConverter types;
  spirv::ModuleOp module;
  spirv::FuncOp function;
};

struct GpuConvertToSpirvPass : impl::GpuConvertToSpirvBase<GpuConvertToSpirvPass> {
  void runOnOperation() override {
    gpu::GPUFuncOp kernel = outlinedKernel(getOperation());
    if (!kernel || gpuApiOf(kernel) != GpuApi::Vulkan)
      return markAllAnalysesPreserved();
    if (failed(Converter(kernel).run()))
      signalPassFailure();
  }
};

} // namespace
} // namespace passlens::codegen
