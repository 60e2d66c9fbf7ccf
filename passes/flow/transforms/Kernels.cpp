#include "passes/flow/transforms/Kernels.h"

#include "passes/util/Extents.h"
#include "passes/util/Storage.h"

#include "mlir/Analysis/TopologicalSortUtils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Utils/Utils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace passlens::flow {
namespace {

/// A dispatch passes each scalar in a word of this many bytes.
constexpr int64_t kScalarBytes = 8;

bool isPassable(Value value) {
  Type type = value.getType();
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return util::isStorable(tensor.getElementType());
  if (auto complex = dyn_cast<ComplexType>(type))
    type = complex.getElementType();
  return isScalarOperand(type);
}

} // namespace

bool isScalarOperand(Type type) {
  return type.isIntOrIndexOrFloat() && util::storageBytes(type) <= kScalarBytes;
}

bool isIndexTensor(Type type) {
  return isa<TensorType>(type) && getElementTypeOrSelf(type).isIndex();
}

bool holdsKernelCode(Operation *op) {
  return isa<DispatchWorkgroupsOp, DispatchRegionOp, ExecutableOp, linalg::LinalgOp,
             tensor::GenerateOp, tensor::PadOp>(op);
}

bool isHostCode(Operation *op) {
  while ((op = op->getParentOp()))
    if (holdsKernelCode(op))
      return false;
  return true;
}

bool fitsInKernel(Operation *op) {
  WalkResult search = op->walk([](Operation *nested) {
    bool isQuiet = isa<cf::AssertOp, linalg::LinalgOp>(nested) ||
                   nested->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
                   isMemoryEffectFree(nested);
    bool isForHost =
        isa<SymbolUserOpInterface>(nested) ||
        llvm::any_of(nested->getResultTypes(), llvm::IsaPred<VectorType>) ||
        isa_and_present<FlowDialect, bufferization::BufferizationDialect>(nested->getDialect());
    return isQuiet && !isForHost ? WalkResult::advance() : WalkResult::interrupt();
  });
  return !search.wasInterrupted() && llvm::all_of(capturedValues(op), isPassable);
}

SetVector<Value> capturedValues(ArrayRef<Operation *> ops) {
  SetVector<Value> used;
  for (Operation *op : ops) {
    used.insert_range(op->getOperands());
    getUsedValuesDefinedAbove(op->getRegions(), used);
  }
  DenseSet<Operation *> inside(ops.begin(), ops.end());
  used.remove_if([&](Value value) { return inside.contains(value.getDefiningOp()); });
  return used;
}

ProgramOrder::ProgramOrder(Operation *function) {
  function->walk([&](Operation *op) { positions.try_emplace(op, positions.size()); });
}

SmallVector<Operation *> ProgramOrder::withProducers(Operation *root,
                                                     function_ref<bool(OpResult)> joins) const {
  SetVector<Operation *> found;
  found.insert(root);
  for (size_t next = 0; next < found.size(); ++next)
    for (Value value : capturedValues(found[next]))
      if (auto result = dyn_cast<OpResult>(value); result && joins(result))
        found.insert(result.getOwner());
  SmallVector<Operation *> ops(found.takeVector());
  llvm::sort(ops, [&](Operation *lhs, Operation *rhs) {
    return positions.lookup(lhs) < positions.lookup(rhs);
  });
  // A block may be written before one that dominates it.
  computeTopologicalSorting(ops);
  return ops;
}

DispatchWorkgroupsOp buildDispatch(OpBuilder &builder, Location loc, ArrayRef<Operation *> ops,
                                   ValueRange results, ValueRange resultDims, Value destination) {
  SetVector<Value> captured = capturedValues(ops);
  for (Value result : results)
    if (!llvm::is_contained(ops, result.getDefiningOp()))
      captured.insert(result);
  SmallVector<Value> argumentDims;
  for (Value value : captured)
    if (isa<RankedTensorType>(value.getType()))
      llvm::append_range(argumentDims, tensor::createDynamicDimValues(builder, loc, value));
  TypeRange capturedTypes = ValueRange(captured.getArrayRef()).getTypes();

  SmallVector<Value> arguments(captured.getArrayRef());
  llvm::append_range(arguments, argumentDims);
  DenseI64ArrayAttr tied;
  if (destination) {
    tied = builder.getDenseI64ArrayAttr(llvm::find(captured, destination) - captured.begin());
    resultDims = util::splitExtents(capturedTypes, argumentDims)[tied[0]];
  } else {
    llvm::append_range(arguments, resultDims);
  }
  auto dispatch = DispatchWorkgroupsOp::create(builder, loc, results.getTypes(), ValueRange(),
                                               arguments, argumentDims, resultDims, tied);

  SmallVector<Type> types = kernelParameters(ValueRange(arguments), results, tied);
  OpBuilder inner(builder.getContext());
  ValueRange parameters =
      inner.createBlock(&dispatch.getBody(), {}, types, SmallVector<Location>(types.size(), loc))
          ->getArguments();
  // A value that is passed twice is read from its last parameter.
  IRMapping mapping;
  mapping.map(arguments, parameters);
  auto inside = [&](ValueRange values) {
    return llvm::map_to_vector(values, [&](Value value) { return mapping.lookup(value); });
  };
  for (auto [value, parameter, dims] :
       llvm::zip(captured, parameters, util::splitExtents(capturedTypes, argumentDims)))
    if (isa<RankedTensorType>(value.getType()))
      mapping.map(value,
                  DispatchTensorLoadOp::create(inner, loc, parameter, inside(dims)).getResult());
  for (Operation *op : ops)
    inner.clone(*op, mapping);

  ValueRange targets =
      destination ? parameters.slice(tied[0], 1) : parameters.take_back(results.size());
  for (auto [result, target, dims] :
       llvm::zip(results, targets, util::splitExtents(results.getTypes(), resultDims)))
    DispatchTensorStoreOp::create(inner, loc, mapping.lookup(result), target, inside(dims));
  ReturnOp::create(inner, loc);
  return dispatch;
}

bool matchesItsBody(DispatchWorkgroupsOp dispatch) {
  return acceptsParameters(dispatch.getBody().getArgumentTypes(),
                           kernelParameters(dispatch.getArguments().getTypes(),
                                            dispatch.getResultTypes(),
                                            dispatch.getTiedOperandsAttr()));
}

} // namespace passlens::flow
