// Builders and verifiers of dispatches, executables and binding accesses.
#include "passes/flow/Flow.h"
#include "passes/util/Extents.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace passlens::flow {
namespace {

RankedTensorType boundType(Value binding) {
  return cast<DispatchTensorType>(binding.getType()).getTensorType();
}

template <typename Op>
LogicalResult verifySignature(Op op) {
  return success(
      succeeded(util::verifyExtents(op, op.getArguments().getTypes(), op.getArgumentDims())) &&
      succeeded(util::verifyExtents(op, op.getResultTypes(), op.getResultDims())) &&
      succeeded(util::verifyTiedOperands(op, op.getTiedOperandsAttr(), op.getArguments())));
}

LogicalResult verifyCount(Operation *op, Region &count, ValueRange workload) {
  if (!count.empty() && !llvm::equal(count.getArgumentTypes(), workload.getTypes()))
    return op->emitOpError("needs one index argument of `count` for each workload value");
  return success();
}

LogicalResult verifyWindow(OffsetSizeAndStrideOpInterface op, Value binding, ValueRange dims,
                           RankedTensorType value, Access forbidden) {
  RankedTensorType bound = boundType(binding);
  if (cast<DispatchTensorType>(binding.getType()).getAccess() == forbidden)
    return op->emitOpError() << "is not allowed on " << binding.getType();
  if (failed(util::verifyExtents(op, bound, dims)))
    return failure();
  RankedTensorType window = bound.clone(op.getStaticSizes());
  if (isRankReducedType(window, value) != SliceVerificationResult::Success)
    return op->emitOpError() << "has a window of " << window << ", which is not " << value
                             << " with or without unit dimensions";
  return success();
}

bool coversBinding(OffsetSizeAndStrideOpInterface op, Value binding, ValueRange dims,
                   RankedTensorType value) {
  RankedTensorType bound = boundType(binding);
  return value.getRank() == bound.getRank() && op.hasZeroOffset() && op.hasUnitStride() &&
         isEqualConstantIntOrValueArray(op.getMixedSizes(),
                                        getMixedValues(bound.getShape(), dims, op->getContext()));
}

struct Window {
  SmallVector<OpFoldResult> offsets, sizes, strides;
};

Window wholeWindow(OpBuilder &builder, Value binding, ValueRange dims) {
  RankedTensorType bound = boundType(binding);
  return {SmallVector<OpFoldResult>(bound.getRank(), builder.getIndexAttr(0)),
          getMixedValues(bound.getShape(), dims, builder),
          SmallVector<OpFoldResult>(bound.getRank(), builder.getIndexAttr(1))};
}

} // namespace

SmallVector<Type> kernelParameters(TypeRange arguments, TypeRange results, DenseI64ArrayAttr tied) {
  SmallVector<Type> parameters;
  for (auto [position, type] : llvm::enumerate(arguments)) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    bool isTied = tied && llvm::is_contained(tied.asArrayRef(), static_cast<int64_t>(position));
    Access access = isTied ? Access::ReadWrite : Access::ReadOnly;
    parameters.push_back(tensor ? DispatchTensorType::get(access, tensor) : type);
  }
  for (auto [position, type] : llvm::enumerate(results))
    if (util::tiedOperand(tied, position) == util::kUntied)
      parameters.push_back(
          DispatchTensorType::get(Access::WriteOnly, cast<RankedTensorType>(type)));
  return parameters;
}

bool acceptsParameters(TypeRange declared, TypeRange passed) {
  auto unbound = [](Type type) -> Type {
    auto binding = dyn_cast<DispatchTensorType>(type);
    return binding ? binding.getTensorType() : type;
  };
  return llvm::equal(llvm::map_range(declared, unbound), llvm::map_range(passed, unbound));
}

LogicalResult DispatchRegionOp::verify() {
  if (getBody().getNumArguments() != 0)
    return emitOpError("takes no block arguments");
  if (failed(util::verifyExtents(*this, getResultTypes(), getResultDims())))
    return failure();
  return verifyCount(*this, getWorkgroupCount(), getWorkload());
}

LogicalResult DispatchWorkgroupsOp::verify() {
  for (Type type : llvm::concat<Type>(llvm::to_vector(getArguments().getTypes()),
                                      llvm::to_vector(getResultTypes())))
    if (auto tensor = dyn_cast<TensorType>(type); tensor && tensor.getElementType().isIndex())
      return emitOpError() << "cannot take or return " << type << "; cast its elements to i64";
  if (failed(verifySignature(*this)))
    return failure();
  return verifyCount(*this, getWorkgroupCount(), getWorkload());
}

LogicalResult ReturnOp::verify() {
  Operation *parent = (*this)->getParentOp();
  SmallVector<Type> expected;
  if ((*this)->getParentRegion()->getRegionNumber() == 1)
    expected.assign(3, IndexType::get(getContext()));
  else if (isa<DispatchRegionOp>(parent))
    llvm::append_range(expected, parent->getResultTypes());
  if (!llvm::equal(getOperandTypes(), expected))
    return emitOpError() << "returns (" << getOperandTypes() << "), but its region yields ("
                         << expected << ")";
  return success();
}

LogicalResult DispatchOp::verify() { return verifySignature(*this); }

LogicalResult DispatchOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto entry = symbols.lookupNearestSymbolFrom<ExecutableExportOp>(*this, getEntryPoint());
  if (!entry)
    return emitOpError() << "names " << getEntryPoint()
                         << ", which is not a flow.executable.export";
  auto kernel = symbols.lookupSymbolIn<FunctionOpInterface>(
      entry->getParentOfType<ExecutableOp>().getInnerModule(), entry.getSymNameAttr());
  SmallVector<Type> passed =
      kernelParameters(getArguments().getTypes(), getResultTypes(), getTiedOperandsAttr());
  if (!acceptsParameters(kernel.getArgumentTypes(), passed))
    return emitOpError() << "passes (" << passed << "), but the kernel takes ("
                         << kernel.getArgumentTypes() << ")";
  return success();
}

LogicalResult ExecutableOp::verify() {
  if (!llvm::hasSingleElement(getOps<ModuleOp>()))
    return emitOpError("needs exactly one builtin.module");
  for (ExecutableExportOp entry : getOps<ExecutableExportOp>())
    if (!isa_and_nonnull<FunctionOpInterface>(getInnerModule().lookupSymbol(entry.getSymName())))
      return entry.emitOpError("has no function of the same name in the executable's module");
  return success();
}

void DispatchTensorLoadOp::build(OpBuilder &builder, OperationState &state, Value source,
                                 ValueRange sourceDims) {
  auto [offsets, sizes, strides] = wholeWindow(builder, source, sourceDims);
  build(builder, state, boundType(source), source, sourceDims, offsets, sizes, strides);
}

void DispatchTensorLoadOp::build(OpBuilder &builder, OperationState &state, RankedTensorType type,
                                 Value source, ValueRange sourceDims,
                                 ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                                 ArrayRef<OpFoldResult> strides) {
  auto [staticOffsets, dynamicOffsets] = decomposeMixedValues(offsets);
  auto [staticSizes, dynamicSizes] = decomposeMixedValues(sizes);
  auto [staticStrides, dynamicStrides] = decomposeMixedValues(strides);
  build(builder, state, type, source, dynamicOffsets, dynamicSizes, dynamicStrides, staticOffsets,
        staticSizes, staticStrides, sourceDims);
}

LogicalResult DispatchTensorLoadOp::verify() {
  return verifyWindow(*this, getSource(), getSourceDims(), getType(), Access::WriteOnly);
}

bool DispatchTensorLoadOp::isWhole() {
  return coversBinding(*this, getSource(), getSourceDims(), getType());
}

void DispatchTensorLoadOp::getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  if (getSource().getType().getAccess() == Access::ReadWrite)
    effects.emplace_back(MemoryEffects::Read::get());
}

LogicalResult DispatchTensorLoadOp::reifyResultShapes(OpBuilder &builder,
                                                      ReifiedRankedShapedTypeDims &shapes) {
  // Only static unit sizes are dropped, so the dynamic sizes are the result's extents.
  return util::reifyFromExtents(*this, getSizes(), shapes);
}

void DispatchTensorStoreOp::build(OpBuilder &builder, OperationState &state, Value value,
                                  Value target, ValueRange targetDims) {
  auto [offsets, sizes, strides] = wholeWindow(builder, target, targetDims);
  build(builder, state, value, target, targetDims, offsets, sizes, strides);
}

void DispatchTensorStoreOp::build(OpBuilder &builder, OperationState &state, Value value,
                                  Value target, ValueRange targetDims,
                                  ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                                  ArrayRef<OpFoldResult> strides) {
  auto [staticOffsets, dynamicOffsets] = decomposeMixedValues(offsets);
  auto [staticSizes, dynamicSizes] = decomposeMixedValues(sizes);
  auto [staticStrides, dynamicStrides] = decomposeMixedValues(strides);
  build(builder, state, value, target, dynamicOffsets, dynamicSizes, dynamicStrides, staticOffsets,
        staticSizes, staticStrides, targetDims);
}

LogicalResult DispatchTensorStoreOp::verify() {
  return verifyWindow(*this, getTarget(), getTargetDims(), getValue().getType(), Access::ReadOnly);
}

bool DispatchTensorStoreOp::isWhole() {
  return coversBinding(*this, getTarget(), getTargetDims(), getValue().getType());
}

} // namespace passlens::flow
