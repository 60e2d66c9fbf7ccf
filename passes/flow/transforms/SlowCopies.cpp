#include "passes/flow/transforms/SlowCopies.h"

#include "passes/flow/transforms/Contiguity.h"
#include "passes/flow/transforms/HostPatterns.h"
#include "passes/flow/transforms/Kernels.h"
#include "passes/flow/transforms/ResolveExtents.h"
#include "passes/util/Rewriting.h"
#include "passes/util/Storage.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

namespace passlens::flow {
namespace {

constexpr int64_t kMaxCopiedConstantBytes = 256;

bool cannotBePassed(Value value) {
  Type type = value.getType();
  if (isa<TensorType>(type))
    return isIndexTensor(type);
  return !isScalarOperand(type) && !value.getDefiningOp<complex::CreateOp>();
}

bool isSmallConstant(arith::ConstantOp constant) {
  auto elements = dyn_cast<ElementsAttr>(constant.getValue());
  if (!elements)
    return true;
  Type element = elements.getElementType();
  return isa<DenseElementsAttr>(elements) && util::isStorable(element) &&
         (elements.isSplat() ||
          elements.getNumElements() * util::storageBytes(element) <= kMaxCopiedConstantBytes);
}

/// An op that widens its largest inputs, such as a dequantization, is cheaper to repeat than its
/// result is to store.
bool widensItsInputs(linalg::GenericOp op) {
  if (!op.hasPureTensorSemantics() || !op.isAllParallelLoops() || op.getNumDpsInits() != 1 ||
      llvm::any_of(*op.getBlock(), [](Operation &inner) {
        return isa_and_present<math::MathDialect>(inner.getDialect());
      }))
    return false;
  auto bits = [](Value value) {
    Type element = getElementTypeOrSelf(value);
    return element.isIntOrFloat() ? element.getIntOrFloatBitWidth() : 0;
  };
  std::pair<int64_t, unsigned> largest = {-1, 0};
  for (OpOperand *input : op.getDpsInputOperands())
    if (isa<RankedTensorType>(input->get().getType()))
      largest = std::max(largest, {op.getRank(input), bits(input->get())});
  return largest.second != 0 && largest.second < bits(op.getResult(0));
}

bool isCheap(Operation *op) {
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    return isSmallConstant(constant);
  if (auto generic = dyn_cast<linalg::GenericOp>(op))
    return widensItsInputs(generic) && fitsInKernel(op);
  if (isa<affine::AffineApplyOp, arith::IndexCastOp, linalg::FillOp, tensor::EmptyOp,
          tensor::ExtractOp, tensor::ExtractSliceOp, complex::CreateOp>(op))
    return true;
  auto isNumber = [](Type type) { return type.isIntOrFloat(); };
  return isa_and_present<arith::ArithDialect>(op->getDialect()) &&
         llvm::all_of(op->getOperandTypes(), isNumber) &&
         llvm::all_of(op->getResultTypes(), isNumber);
}

/// Replaces `slice` by a dispatch, and erases the producers that only the dispatch needs, which
/// are added to `erased`.
void makeSlowCopy(Operation *slice, const ProgramOrder &order, DenseSet<Operation *> &erased) {
  Value destination;
  ValueRange resultDims;
  if (auto insert = dyn_cast<tensor::InsertSliceOp>(slice))
    destination = insert.getDest();
  else
    resultDims = cast<tensor::ExtractSliceOp>(slice).getSizes();

  // A kernel that read its destination could overwrite elements before it has read them.
  auto staysOutside = [&](Value input) { return input == destination || cannotBePassed(input); };
  SmallVector<Operation *> ops = order.withProducers(slice, [&](OpResult value) {
    Operation *producer = value.getOwner();
    Attribute affinity = util::ownAffinity(producer);
    return value != destination && !llvm::is_contained(resultDims, value) && isCheap(producer) &&
           (!affinity || affinity == util::ownAffinity(slice)) &&
           llvm::none_of(capturedValues(producer), staysOutside);
  });
  OpBuilder builder(slice);
  DispatchWorkgroupsOp dispatch =
      buildDispatch(builder, slice->getLoc(), ops, slice->getResults(), resultDims, destination);
  util::carryAttributes(slice, dispatch);
  slice->replaceAllUsesWith(dispatch);
  for (Operation *op : llvm::reverse(ops))
    if (isOpTriviallyDead(op)) {
      erased.insert(op);
      op->erase();
    }
}

template <typename Op>
int64_t convertAll(FunctionOpInterface function) {
  resolveExtents(function);
  eraseDeadOps(function);
  Contiguity contiguity;
  SmallVector<Op> contiguous, scattered;
  function.walk([&](Op slice) {
    if (!isHostCode(slice))
      return;
    if (contiguity.isContiguous(slice))
      contiguous.push_back(slice);
    else if (!isIndexTensor(slice.getType()))
      scattered.push_back(slice);
  });

  util::AttributeCarrier carrier;
  IRRewriter rewriter(function.getContext(), &carrier);
  for (Op slice : contiguous) {
    rewriter.setInsertionPoint(slice);
    convertContiguous(rewriter, slice);
  }
  if (scattered.empty())
    return 0;

  // Users go first, so that a slice that they all copy in needs no dispatch of its own.
  ProgramOrder order(function);
  DenseSet<Operation *> erased;
  int64_t count = 0;
  for (Op slice : llvm::reverse(scattered))
    if (!erased.contains(slice)) {
      makeSlowCopy(slice, order, erased);
      ++count;
    }
  return count;
}

} // namespace

int64_t convertSlices(FunctionOpInterface function) {
  int64_t inserts = convertAll<tensor::InsertSliceOp>(function);
  return inserts + convertAll<tensor::ExtractSliceOp>(function);
}

} // namespace passlens::flow
