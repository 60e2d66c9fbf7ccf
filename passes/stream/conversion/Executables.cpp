#include "passes/stream/conversion/ResourceBuilder.h"

using namespace mlir;

namespace passlens::stream {
namespace {

/// The extents that the kernel's first access gives for a binding.
FailureOr<ValueRange> extentsOf(Block &entry, BlockArgument binding) {
  Operation *first = nullptr;
  entry.getParent()->walk([&](Operation *op) {
    if (!first && llvm::is_contained(op->getOperands(), binding))
      first = op;
  });
  ValueRange dims;
  if (auto load = dyn_cast<flow::DispatchTensorLoadOp>(first))
    dims = load.getSourceDims();
  else if (auto store = dyn_cast<flow::DispatchTensorStoreOp>(first))
    dims = store.getTargetDims();
  else
    return first->emitOpError("cannot use a binding; load from it or store to it");
  if (llvm::any_of(dims, [&](Value dim) { return dim.getParentBlock() != &entry; }))
    return first->emitOpError("must get the binding's extents from the kernel's first block");
  return dims;
}

LogicalResult convertBinding(Block &entry, BlockArgument binding) {
  Type type = binding.getType();
  auto b = ImplicitLocOpBuilder::atBlockBegin(binding.getLoc(), &entry);
  if (!binding.use_empty()) {
    FailureOr<ValueRange> dims = extentsOf(entry, binding);
    if (failed(dims))
      return failure();
    for (Value dim : *dims)
      if (Operation *op = dim.getDefiningOp(); op && !op->isBeforeInBlock(&*b.getInsertionPoint()))
        b.setInsertionPointAfter(op);
    auto subspan =
        BindingSubspanOp::create(b, type, binding, arith::ConstantIndexOp::create(b, 0), *dims);
    binding.replaceAllUsesExcept(subspan, subspan);
  }
  binding.setType(b.getType<BindingType>());
  return success();
}

LogicalResult convertKernel(FunctionOpInterface kernel) {
  if (kernel.isExternal())
    return kernel.emitError("an exported kernel needs a body");
  Block &entry = kernel.front();
  for (BlockArgument argument : llvm::reverse(entry.getArguments())) {
    Type type = argument.getType();
    if (isa<flow::DispatchTensorType>(type)) {
      if (failed(convertBinding(entry, argument)))
        return failure();
    } else if (!type.isIntOrIndexOrFloat()) {
      return emitError(kernel.getLoc())
             << "cannot pass " << type << " to a kernel; put it in a tensor";
    }
  }
  kernel.setType(kernel.cloneTypeWith(entry.getArgumentTypes(), kernel.getResultTypes()));
  return success();
}

} // namespace

LogicalResult convertExecutable(flow::ExecutableOp source) {
  auto exports = llvm::to_vector(source.getOps<flow::ExecutableExportOp>());
  for (flow::ExecutableExportOp exported : exports)
    if (failed(convertKernel(
            source.getInnerModule().lookupSymbol<FunctionOpInterface>(exported.getSymName()))))
      return failure();

  OpBuilder b(source);
  auto executable = ExecutableOp::create(b, source.getLoc(), source.getSymNameAttr(),
                                         source.getSymVisibilityAttr());
  executable->setDiscardableAttrs(source->getDiscardableAttrDictionary());
  executable.getRegion().takeBody(source.getRegion());
  source.erase();
  for (flow::ExecutableExportOp exported : exports) {
    b.setInsertionPoint(exported);
    ExecutableExportOp::create(b, exported.getLoc(), exported.getSymNameAttr(),
                               exported.getSymVisibilityAttr());
    exported.erase();
  }
  return success();
}

} // namespace passlens::stream
