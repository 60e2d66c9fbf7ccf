#include "passes/check/Check.h"
#include "passes/flow/PackedBits.h"
#include "passes/flow/transforms/Passes.h"
#include "passes/util/Rewriting.h"
#include "passes/util/Storage.h"
#include "passes/util/Util.h"

#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;

namespace passlens::flow {

#define GEN_PASS_DEF_VERIFYFLOW
#include "passes/flow/transforms/Passes.h.inc"

namespace {

/// What to do about a type that no buffer can hold, or nothing.
StringRef remedyFor(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  if (!tensor)
    return {};
  if (!tensor.hasRank())
    return "give the tensor a rank, with `?` for the extents that vary";
  if (!util::isStorable(tensor.getElementType()))
    return "convert its elements to integers, floats or complex numbers";
  if (Attribute encoding = cast<RankedTensorType>(tensor).getEncoding();
      encoding && encoding.getDialect().getNamespace() == "sparse_tensor")
    return "use a dense tensor, or run --sparsification-and-bufferization first";
  return {};
}

/// Whether the later phases know what `op` does with its tensors.
bool carriesTensorsOnHost(Operation *op) {
  return isa_and_present<FlowDialect, util::UtilDialect, check::CheckDialect>(op->getDialect()) ||
         isa<arith::ConstantOp, arith::SelectOp, tensor::DimOp, tensor::EmptyOp,
             bufferization::ToBufferOp, bufferization::ToTensorOp, CallOpInterface,
             BranchOpInterface, RegionBranchOpInterface, RegionBranchTerminatorOpInterface>(op);
}

LogicalResult verifyTypes(Operation *op) {
  SmallVector<Type> types(op->getResultTypes());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      llvm::append_range(types, block.getArgumentTypes());
  for (Type type : types)
    if (StringRef remedy = remedyFor(type); !remedy.empty())
      return op->emitOpError() << "cannot be compiled with " << type << "; " << remedy;
  return success();
}

LogicalResult verifyOp(Operation *op, bool isOnHost) {
  StringRef dialect = op->getName().getDialectNamespace();
  if (!op->isRegistered())
    return op->emitOpError() << "cannot be compiled, as passlens does not have it; lower '"
                             << dialect
                             << "' to linalg or TOSA with the compiler that it belongs to";
  if (dialect == "tosa")
    return op->emitOpError("cannot be compiled, as MLIR has no lowering for it with these types; "
                           "write it with other TOSA ops or in linalg");
  if (auto bitcast = dyn_cast<TensorBitcastOp>(op); bitcast && movesBits(bitcast))
    return op->emitOpError("packs or unpacks elements; run passlens-decompose first");
  if (isOnHost && failed(verifyTypes(op)))
    return failure();
  if (isOnHost && util::touchesTensors(op) && !carriesTensorsOnHost(op))
    return op->emitOpError("cannot be compiled on tensors; write it with linalg, tensor or scf "
                           "ops, or on memrefs");
  return success();
}

struct VerifyFlowPass : impl::VerifyFlowBase<VerifyFlowPass> {
  void runOnOperation() override {
    // The first op of each kind says all there is to say, even in a model with thousands.
    DenseSet<OperationName> reported;
    getOperation().walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (reported.contains(op->getName()))
        return WalkResult::skip();
      if (succeeded(verifyOp(op, !op->getParentOfType<ExecutableOp>())))
        return WalkResult::advance();
      reported.insert(op->getName());
      return WalkResult::skip();
    });
    if (!reported.empty())
      signalPassFailure();
    markAllAnalysesPreserved();
  }
};

} // namespace
} // namespace passlens::flow
