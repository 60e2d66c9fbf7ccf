#include "passes/flow/transforms/Traversal.h"

#include "mlir/Analysis/SliceAnalysis.h"

using namespace mlir;

namespace passlens::flow {
namespace {

using Loops = SmallVector<unsigned>;

/// Loops of one iteration make no difference.
Loops longLoops(linalg::LinalgOp op, bool withReductions) {
  Loops loops;
  for (auto [loop, extent, kind] :
       llvm::enumerate(op.getStaticLoopRanges(), op.getIteratorTypesArray()))
    if (extent != 1 && (withReductions || kind == utils::IteratorType::parallel))
      loops.push_back(loop);
  return loops;
}

/// The long loops that index `operand`, unless an index is computed from several.
std::optional<Loops> indexingLoops(linalg::LinalgOp op, OpOperand &operand) {
  SmallVector<int64_t> extents = op.getStaticLoopRanges();
  Loops loops;
  for (AffineExpr expr : op.getMatchingIndexingMap(&operand).getResults()) {
    auto loop = dyn_cast<AffineDimExpr>(expr);
    if (!loop && !isa<AffineConstantExpr>(expr))
      return std::nullopt;
    if (loop && extents[loop.getPosition()] != 1)
      loops.push_back(loop.getPosition());
  }
  return loops;
}

Traversal traversalOf(linalg::LinalgOp op, OpOperand &operand) {
  std::optional<Loops> loops = indexingLoops(op, operand);
  if (!loops)
    return Traversal::Repeated;
  // An output is read and written once for all the iterations of a reduction.
  Loops needed = longLoops(op, /*withReductions=*/!op.isDpsInit(&operand));
  if (loops == needed)
    return Traversal::InOrder;
  llvm::sort(*loops);
  return loops == needed ? Traversal::Permuted : Traversal::Repeated;
}

/// The extent of the last long loop, if the others alone index `operand`, in order.
std::optional<int64_t> rowLength(linalg::LinalgOp op, OpOperand &operand) {
  Loops loops = longLoops(op, /*withReductions=*/true);
  if (loops.size() < 2)
    return std::nullopt;
  unsigned last = loops.pop_back_val();
  if (indexingLoops(op, operand) != loops)
    return std::nullopt;
  return op.getStaticLoopRanges()[last];
}

Traversal traversalOfResults(linalg::LinalgOp op) {
  Traversal traversal = Traversal::InOrder;
  for (OpOperand &init : op.getDpsInitsMutable())
    traversal = std::min(traversal, traversalOf(op, init));
  return traversal;
}

} // namespace

Traversal traversalThrough(OpOperand &use) {
  auto op = dyn_cast<linalg::LinalgOp>(use.getOwner());
  return op ? std::min(traversalOf(op, use), traversalOfResults(op)) : Traversal::InOrder;
}

std::optional<int64_t> lengthOfRowsSharing(OpOperand &use) {
  auto op = dyn_cast<linalg::LinalgOp>(use.getOwner());
  if (!op || traversalOfResults(op) != Traversal::InOrder)
    return std::nullopt;
  return rowLength(op, use);
}

std::optional<int64_t> lengthOfRowsReduced(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  SmallVector<Operation *> combiners;
  if (!structured || structured.getNumReductionLoops() == 0 || structured.getNumDpsInits() != 1 ||
      !matchReduction(structured.getRegionOutputArgs(), 0, combiners) || combiners.size() != 1 ||
      llvm::none_of(structured.getDpsInputOperands(), [](OpOperand *input) {
        return traversalThrough(*input) == Traversal::InOrder;
      }))
    return std::nullopt;
  return rowLength(structured, *structured.getDpsInitOperand(0));
}

} // namespace passlens::flow
