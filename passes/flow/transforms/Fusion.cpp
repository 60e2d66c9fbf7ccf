#include "passes/flow/transforms/Fusion.h"

#include "passes/flow/transforms/HostPatterns.h"
#include "passes/flow/transforms/Kernels.h"
#include "passes/flow/transforms/ResolveExtents.h"
#include "passes/flow/transforms/Traversal.h"
#include "passes/util/Rewriting.h"

#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace passlens::flow {
namespace {

/// These bound the size of a kernel, and so the time that compiling it takes.
constexpr int kMaxFusedOps = 48;
constexpr int kMaxCopiedDepth = 6;
/// A kernel may go through each row several times, as for a softmax. Shorter rows do not fill a
/// vector, and longer ones leave the cache in between.
constexpr int64_t kShortestRow = 64, kLongestRow = 16384;

bool isUnitReshape(Operation *op) {
  if (!isa<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(op))
    return false;
  auto longDims = [](Value tensor) {
    return llvm::count_if(cast<RankedTensorType>(tensor.getType()).getShape(),
                          [](int64_t extent) { return extent != 1; });
  };
  return longDims(op->getOperand(0)) == longDims(op->getResult(0));
}

/// A broadcast, transpose or copy.
bool onlyMovesElements(linalg::LinalgOp op) {
  return op.getNumReductionLoops() == 0 && op.getNumDpsInits() == 1 &&
         op.getMatchingIndexingMap(op.getDpsInitOperand(0)).isPermutation() &&
         op.getBlock()->without_terminator().empty();
}

/// A loop that builds tensors one element at a time would be slow on the host.
bool isElementLoop(Operation *op) {
  bool writesElements = false, hasBulkWork = false, choosesShape = false;
  auto isDynamic = [](Type type) {
    return isa<TensorType>(type) && !cast<TensorType>(type).hasStaticShape();
  };
  op->walk([&](Operation *nested) {
    writesElements |= isa<tensor::InsertOp>(nested);
    hasBulkWork |= isa<linalg::LinalgOp>(nested) || util::ownAffinity(nested);
    // A GPU kernel cannot tell the extents of a tensor that a branch has picked.
    choosesShape |= isa<RegionBranchOpInterface, arith::SelectOp>(nested) &&
                    !isa<scf::ForOp>(nested) && llvm::any_of(nested->getResultTypes(), isDynamic);
  });
  return writesElements && !hasBulkWork && !choosesShape;
}

/// The general route: any other op on tensors that upstream can bufferize is a kernel by itself.
bool needsOwnKernel(Operation *op) {
  if (op->getNumResults() == 0 || !llvm::all_of(op->getResults(), hasKnownShape))
    return false;
  bool wanted = false;
  if (isa<scf::ForOp>(op))
    wanted = isElementLoop(op);
  else if (isa<tensor::ExtractSliceOp, tensor::InsertSliceOp>(op))
    wanted = isIndexTensor(op->getResult(0).getType());
  else
    wanted = isa<bufferization::BufferizableOpInterface>(op) && !hasHostPattern(op) &&
             !isa<RegionBranchOpInterface, arith::ConstantOp, arith::SelectOp>(op);
  return wanted && fitsInKernel(op);
}

bool stemsFromRowReduction(Operation *op, int depth = kMaxCopiedDepth) {
  if (!op || depth == 0 || !(isa<linalg::LinalgOp>(op) || isUnitReshape(op)))
    return false;
  return lengthOfRowsReduced(op) || llvm::any_of(op->getOperands(), [&](Value operand) {
           return stemsFromRowReduction(operand.getDefiningOp(), depth - 1);
         });
}

class Planner {
public:
  /// Visits users before producers.
  void visit(Region &region) {
    for (Block &block : region)
      for (Operation &op : llvm::reverse(block))
        if (!place(&op) && !holdsKernelCode(&op))
          for (Region &nested : op.getRegions())
            visit(nested);
  }

  SmallVector<KernelOps> kernels(const ProgramOrder &order) {
    SmallVector<KernelOps> all;
    for (Operation *root : roots)
      all.push_back(
          order.withProducers(root, [&](OpResult value) { return joins(root, value.getOwner()); }));
    return all;
  }

private:
  /// Where an op runs: in the kernel of `root`, or, if that is null, in those of all its users.
  struct Placement {
    Operation *root = nullptr;
    Traversal traversal = Traversal::Repeated;
    int copiedDepth = 0;
    /// Not 0 if each of its elements serves a whole row of the root, which is this long.
    int64_t rowLength = 0;
  };

  struct Kernel {
    int size = 0;
    bool reducesForElements = false, reducesForRows = false;
  };

  static bool isFiller(Operation *op) { return isa<tensor::EmptyOp>(op) || isSplatFill(op); }

  bool place(Operation *op) {
    if (isFiller(op))
      return true;
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    if (structured && (!structured.hasPureTensorSemantics() || !fitsInKernel(op)))
      return false;
    if ((structured || isUnitReshape(op)) && fuseIntoUsers(op))
      return true;
    bool isCheap = structured ? onlyMovesElements(structured)
                              : isUnitReshape(op) || isa<tensor::ExtractSliceOp>(op);
    if (isCheap && copyIntoUsers(op))
      return true;
    if (!structured && !needsOwnKernel(op))
      return false;
    roots.push_back(op);
    if (structured)
      addMember(op, {op, Traversal::InOrder});
    return true;
  }

  /// The placement of the op that holds `use`, if it is in a kernel beside `producer`.
  std::optional<Placement> placementOfUser(Operation *producer, OpOperand &use) {
    Operation *user = producer->getBlock()->findAncestorOpInBlock(*use.getOwner());
    auto found = placements.find(user);
    if (found == placements.end() || util::ownAffinity(user) != util::ownAffinity(producer))
      return std::nullopt;
    Placement placement = found->second;
    std::optional<int64_t> shared = lengthOfRowsSharing(use);
    if (user != use.getOwner()) {
      placement.traversal = Traversal::Repeated;
    } else if (shared && placement.traversal == Traversal::InOrder &&
               (placement.rowLength != 0) == isReduction(user)) {
      placement.rowLength = *shared;
    } else {
      placement.traversal = std::min(placement.traversal, traversalThrough(use));
      // The sweep of a row's reduction is at the level of elements again.
      if (isReduction(user) && !cast<linalg::LinalgOp>(user).isDpsInit(&use))
        placement.rowLength = 0;
    }
    return placement;
  }

  bool fuseIntoUsers(Operation *op) {
    Placement fused = {nullptr, Traversal::InOrder};
    for (OpOperand &use : op->getUses()) {
      std::optional<Placement> user = placementOfUser(op, use);
      if (!user || !user->root ||
          (fused.root && (fused.root != user->root || fused.rowLength != user->rowLength)))
        return false;
      fused = {user->root, std::min(fused.traversal, user->traversal), 0, user->rowLength};
    }
    if (!fused.root)
      return false;
    // Several uses share one computation only if they ask for the same element. A reduction keeps
    // its loop order, on which its speed depends.
    Kernel kernel = sizes.lookup(fused.root);
    Traversal needed =
        op->hasOneUse() && !isReduction(op) ? Traversal::Permuted : Traversal::InOrder;
    bool fits = fused.rowLength != 0
                    ? !kernel.reducesForElements && servesRows(op, fused)
                    : !isReduction(op) || !(kernel.reducesForElements || kernel.reducesForRows);
    if (fused.traversal < needed || kernel.size >= kMaxFusedOps || !fits)
      return false;
    addMember(op, fused);
    return true;
  }

  static bool servesRows(Operation *op, const Placement &placement) {
    if (placement.traversal != Traversal::InOrder || placement.rowLength < kShortestRow ||
        placement.rowLength > kLongestRow)
      return false;
    return isReduction(op) ? lengthOfRowsReduced(op) == placement.rowLength
                           : stemsFromRowReduction(op);
  }

  bool copyIntoUsers(Operation *op) {
    Placement copied;
    for (OpOperand &use : op->getUses()) {
      std::optional<Placement> user = placementOfUser(op, use);
      if (!user || user->copiedDepth >= kMaxCopiedDepth)
        return false;
      copied.copiedDepth = std::max(copied.copiedDepth, user->copiedDepth + 1);
    }
    placements[op] = copied;
    return true;
  }

  static bool isReduction(Operation *op) {
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    return structured && structured.getNumReductionLoops() > 0;
  }

  void addMember(Operation *op, Placement placement) {
    placements[op] = placement;
    Kernel &kernel = sizes[placement.root];
    ++kernel.size;
    (placement.rowLength != 0 ? kernel.reducesForRows : kernel.reducesForElements) |=
        isReduction(op);
  }

  bool joins(Operation *root, Operation *op) {
    if (!op)
      return false;
    if (isFiller(op))
      return fitsInKernel(op) &&
             (!util::ownAffinity(op) || util::ownAffinity(op) == util::ownAffinity(root));
    auto found = placements.find(op);
    if (found == placements.end() || (found->second.root && found->second.root != root))
      return false;
    // Reshaping a kernel's input is free on the host.
    return !isUnitReshape(op) || joins(root, op->getOperand(0).getDefiningOp());
  }

  SmallVector<Operation *> roots;
  DenseMap<Operation *, Placement> placements;
  DenseMap<Operation *, Kernel> sizes;
};

} // namespace

SmallVector<KernelOps> planKernels(FunctionOpInterface function) {
  Planner planner;
  planner.visit(function.getFunctionBody());
  return planner.kernels(ProgramOrder(function));
}

} // namespace passlens::flow
