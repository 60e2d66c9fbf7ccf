#include "passes/stream/Passes.h"
#include "passes/stream/Uses.h"

#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;

namespace passlens::stream {

#define GEN_PASS_DEF_COUNTREFERENCESPASS
#include "passes/stream/Passes.h.inc"

namespace {

bool isResource(Value value) { return isa<ResourceType>(value.getType()); }

/// Whether the op takes over a reference. A branch does so only on the edge that it takes.
bool consumes(OpOperand &use) {
  Operation *op = use.getOwner();
  return isOverwritten(use) || op->hasTrait<OpTrait::ReturnLike>() ||
         isa<CallOpInterface, util::GlobalStoreOp, util::OptimizationBarrierOp>(op);
}

/// How one op treats one resource.
struct Access {
  int consumed = 0;
  bool borrowed = false;
};

/// References to add (if positive) or drop at one point of the program.
using Changes = SmallVector<std::pair<Value, int>, 2>;

/// Plans for all values of a function first, and only then changes it.
class Counter {
public:
  void plan(Value value) {
    Region *region = value.getParentRegion();
    llvm::MapVector<Operation *, Access> accesses;
    auto borrow = [&](Operation *user) {
      accesses[region->findAncestorOpInRegion(*user)].borrowed = true;
    };
    for (OpOperand &use : value.getUses()) {
      Operation *user = use.getOwner();
      if (isa<ResourceMapOp>(user))
        llvm::for_each(findViewUses(user->getResult(0)).users, borrow);
      if (consumes(use) && user->getParentRegion() == region) {
        ++accesses[user].consumed;
        continue;
      }
      // A nested region may run any number of times, so it never gets the value's own reference.
      if (consumes(use))
        before[user].emplace_back(value, 1);
      borrow(user);
    }

    llvm::SetVector<Block *> live = liveIn(value, accesses);
    DenseMap<Block *, Operation *> lastUser;
    for (Operation *user : llvm::make_first_range(accesses)) {
      Operation *&last = lastUser[user->getBlock()];
      if (!last || last->isBeforeInBlock(user))
        last = user;
    }
    auto leavesBlock = [&](Block *block) {
      Operation *last = lastUser.lookup(block);
      return (last && last->getNumSuccessors() != 0) ||
             llvm::any_of(block->getSuccessors(), [&](Block *next) { return live.contains(next); });
    };

    for (auto [user, access] : accesses) {
      bool dies = user == lastUser[user->getBlock()] && !leavesBlock(user->getBlock());
      before[user].emplace_back(value, access.consumed - (dies && !access.borrowed ? 1 : 0));
      if (dies && access.borrowed)
        after[user].emplace_back(value, -1);
    }
    Block *home = value.getParentBlock();
    if (leavesBlock(home))
      planEdges(value, home, live);
    else if (!lastUser.contains(home))
      (value.getDefiningOp() ? after[value.getDefiningOp()] : before[&home->front()])
          .emplace_back(value, -1);
    for (Block *block : live)
      if (leavesBlock(block))
        planEdges(value, block, live);
  }

  /// The result refers to storage that something else owns, so it needs a reference of its own.
  void planAlias(OpResult result) { after[result.getOwner()].emplace_back(result, 1); }

  void apply() {
    for (auto &[op, changes] : before)
      emit(ImplicitLocOpBuilder(op->getLoc(), op), changes);
    for (auto &[op, changes] : after)
      emit(ImplicitLocOpBuilder(op->getLoc(), op->getNextNode()), changes);
    for (auto &[edge, changes] : edges)
      emit(builderOnEdge(*edge), changes);
  }

private:
  /// The blocks at whose start `value` is still needed.
  static llvm::SetVector<Block *> liveIn(Value value,
                                         const llvm::MapVector<Operation *, Access> &accesses) {
    llvm::SetVector<Block *> live;
    auto add = [&](Block *block) {
      if (block != value.getParentBlock())
        live.insert(block);
    };
    for (Operation *user : llvm::make_first_range(accesses))
      add(user->getBlock());
    for (size_t next = 0; next < live.size(); ++next)
      llvm::for_each(live[next]->getPredecessors(), add);
    return live;
  }

  void planEdges(Value value, Block *block, const llvm::SetVector<Block *> &live) {
    auto branch = cast<BranchOpInterface>(block->getTerminator());
    for (BlockOperand &edge : branch->getBlockOperands()) {
      auto passed = branch.getSuccessorOperands(edge.getOperandNumber()).getForwardedOperands();
      int needed = static_cast<int>(llvm::count(passed, value)) + live.contains(edge.get());
      if (needed != 1)
        edges[&edge].emplace_back(value, needed - 1);
    }
  }

  /// A place that runs exactly when the edge is taken. It may be a new block.
  static ImplicitLocOpBuilder builderOnEdge(BlockOperand &edge) {
    Operation *branch = edge.getOwner();
    Block *target = edge.get();
    ImplicitLocOpBuilder b(branch->getLoc(), branch);
    if (branch->getNumSuccessors() == 1)
      return b;
    if (!target->hasOneUse()) {
      SmallVector<Location> locations(target->getNumArguments(), b.getLoc());
      edge.set(b.createBlock(target, target->getArgumentTypes(), locations));
      cf::BranchOp::create(b, target, edge.get()->getArguments());
    }
    b.setInsertionPointToStart(edge.get());
    return b;
  }

  /// Retains first, since a value that is released may be the last owner of one that is retained.
  static void emit(ImplicitLocOpBuilder b, const Changes &changes) {
    for (auto [value, change] : changes)
      for (int count = 0; count < change; ++count)
        ResourceRetainOp::create(b, value);
    for (auto [value, change] : changes)
      if (change < 0)
        ResourceReleaseOp::create(b, value);
  }

  llvm::MapVector<Operation *, Changes> before, after;
  llvm::MapVector<BlockOperand *, Changes> edges;
};

void releaseOldValue(util::GlobalStoreOp store) {
  ImplicitLocOpBuilder b(store.getLoc(), store);
  Value old = util::GlobalLoadOp::create(b, store.getValue().getType(), store.getGlobalAttr());
  b.setInsertionPointAfter(store);
  ResourceReleaseOp::create(b, old);
}

/// Finds an op whose handling of resources we cannot count.
WalkResult checkCountable(Operation *op) {
  if (llvm::none_of(op->getOperands(), isResource))
    return WalkResult::advance();
  if (isa<ResourceRetainOp, ResourceReleaseOp>(op))
    return op->emitOpError("shows that references are counted already");
  bool isReturn =
      op->hasTrait<OpTrait::ReturnLike>() && isa<FunctionOpInterface>(op->getParentOp());
  if (op->getNumRegions() != 0 ||
      (op->hasTrait<OpTrait::IsTerminator>() && !isReturn && !isa<BranchOpInterface>(op)))
    return op->emitOpError("passes a resource into or out of a region; lower it to cf first");
  return WalkResult::advance();
}

void countReferences(FunctionOpInterface function) {
  IRRewriter rewriter(function.getContext());
  (void)eraseUnreachableBlocks(rewriter, function->getRegions());
  Counter counter;
  SmallVector<util::GlobalStoreOp> stores;
  function->walk([&](Block *block) {
    for (Value argument : llvm::make_filter_range(block->getArguments(), isResource))
      counter.plan(argument);
    for (Operation &op : *block) {
      for (OpResult result : llvm::make_filter_range(op.getResults(), isResource)) {
        if (isa<arith::SelectOp, util::GlobalLoadOp>(op))
          counter.planAlias(result);
        counter.plan(result);
      }
      if (auto store = dyn_cast<util::GlobalStoreOp>(op); store && isResource(store.getValue()))
        stores.push_back(store);
    }
  });
  counter.apply();
  llvm::for_each(stores, releaseOldValue);
}

struct CountReferencesPass : impl::CountReferencesPassBase<CountReferencesPass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<FunctionOpInterface>()) {
      if (function.walk(checkCountable).wasInterrupted())
        return signalPassFailure();
      countReferences(function);
    }
  }
};

} // namespace
} // namespace passlens::stream
