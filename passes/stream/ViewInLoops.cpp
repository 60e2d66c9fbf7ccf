#include "passes/stream/Passes.h"
#include "passes/util/Rewriting.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace passlens::stream {

#define GEN_PASS_DEF_VIEWINLOOPSPASS
#include "passes/stream/Passes.h.inc"

namespace {

/// Follows one tensor through a loop. It succeeds if only single elements are read and written, and
/// always in the latest version, so that all versions can share one memref.
class Versions {
public:
  /// The loop's result for the tensor that enters as `init`, or null.
  Value throughLoop(Operation *loop, OpOperand &init) {
    auto like = cast<LoopLikeOpInterface>(loop);
    BlockArgument argument = like.getTiedLoopRegionIterArg(&init);
    Exit first = throughBlock(*argument.getOwner(), add(argument));
    auto whileLoop = dyn_cast<scf::WhileOp>(loop);
    if (!first.operand)
      return {};
    // The operands of scf.condition start with the condition.
    unsigned result = first.operand->getOperandNumber() - (whileLoop ? 1 : 0);
    Exit last = first;
    if (whileLoop)
      last = throughBlock(*whileLoop.getAfterBody(), add(whileLoop.getAfterArguments()[result]));
    if (last.operand != like.getTiedLoopYieldedValue(argument))
      return {};
    return add(loop->getResult(result));
  }

  llvm::SetVector<Value> versions;
  SmallVector<Operation *> accesses;

private:
  struct Exit {
    /// Null if the block does something else with the tensor.
    Value latest;
    /// Where the terminator passes it on, if it does.
    OpOperand *operand = nullptr;
  };

  Value add(Value version) {
    versions.insert(version);
    return version;
  }

  Exit throughBlock(Block &block, Value latest) {
    for (Operation &op : block) {
      auto uses = llvm::filter_to_vector(llvm::make_pointer_range(op.getOpOperands()),
                                         [&](auto *use) { return versions.contains(use->get()); });
      if (isa<tensor::DimOp>(op))
        continue;
      if (uses.size() > 1 || (uses.size() == 1 && uses[0]->get() != latest))
        return {};
      if (isa<scf::YieldOp, scf::ConditionOp>(op))
        return {latest, uses.empty() ? nullptr : uses[0]};
      latest = uses.empty() ? throughRegions(op, latest) : throughUse(*uses[0]);
      if (!latest)
        return {};
    }
    return {latest};
  }

  Value throughUse(OpOperand &use) {
    Operation *op = use.getOwner();
    if (isa<scf::ForOp, scf::WhileOp>(op))
      return throughLoop(op, use);
    if (!isa<flow::TensorLoadOp, flow::TensorStoreOp>(op))
      return {};
    accesses.push_back(op);
    return isa<flow::TensorLoadOp>(op) ? use.get() : add(op->getResult(0));
  }

  /// Either no block changes the tensor, or each branch of a conditional yields it.
  Value throughRegions(Operation &op, Value latest) {
    llvm::SmallSetVector<int, 2> yielded;
    for (Region &region : op.getRegions())
      for (Block &block : region) {
        Exit exit = throughBlock(block, latest);
        if (!exit.operand && exit.latest != latest)
          return {};
        yielded.insert(exit.operand ? static_cast<int>(exit.operand->getOperandNumber()) : -1);
      }
    if (llvm::all_of(yielded, [](int position) { return position == -1; }))
      return latest;
    if (yielded.size() != 1 || !isa<scf::IfOp, scf::IndexSwitchOp>(op))
      return {};
    return add(op.getResult(yielded.front()));
  }
};

/// Replaces a flow.tensor.load or .store. Any result of a store must be unused.
void accessThrough(Value view, Operation *op) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  auto load = dyn_cast<flow::TensorLoadOp>(op);
  auto store = dyn_cast<flow::TensorStoreOp>(op);
  ValueRange indices = load ? load.getIndices() : store.getIndices();
  for (auto [axis, index] : llvm::enumerate(indices)) {
    Value extent = b.createOrFold<memref::DimOp>(view, axis);
    cf::AssertOp::create(b, arith::CmpIOp::create(b, arith::CmpIPredicate::ult, index, extent),
                         kIndexOutside);
  }
  if (load)
    op->replaceAllUsesWith(memref::LoadOp::create(b, view, indices));
  else
    memref::StoreOp::create(b, store.getValue(), view, indices);
  op->erase();
}

/// Whether the loop now works on a view of `init`. It still carries the tensor, but for nothing.
bool viewCarried(Operation *loop, OpOperand &init) {
  Versions found;
  Value tensor = init.get(), result = found.throughLoop(loop, init);
  if (!result || llvm::none_of(found.accesses, llvm::IsaPred<flow::TensorStoreOp>))
    return false;
  ImplicitLocOpBuilder b(loop->getLoc(), loop);
  Value view = util::toBuffer(b, b.getLoc(), tensor, /*readOnly=*/false);
  b.setInsertionPointAfter(loop);
  result.replaceAllUsesWith(bufferization::ToTensorOp::create(b, result.getType(), view));
  for (Value version : found.versions)
    version.replaceAllUsesWith(tensor);
  for (Operation *access : found.accesses)
    accessThrough(view, access);
  return true;
}

void viewInvariant(flow::TensorLoadOp load) {
  Operation *outermostLoop = nullptr;
  for (Operation *op = load; op->getParentRegion() != load.getSource().getParentRegion();
       op = op->getParentOp())
    if (isa<LoopLikeOpInterface>(op->getParentOp()))
      outermostLoop = op->getParentOp();
  if (!outermostLoop)
    return;
  OpBuilder builder(outermostLoop);
  accessThrough(util::toBuffer(builder, load.getLoc(), load.getSource(), /*readOnly=*/true), load);
}

struct ViewInLoopsPass : impl::ViewInLoopsPassBase<ViewInLoopsPass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<FunctionOpInterface>()) {
      SmallVector<Operation *> loops;
      function->walk<WalkOrder::PreOrder>([&](Operation *op) {
        if (isa<scf::ForOp, scf::WhileOp>(op))
          loops.push_back(op);
      });
      llvm::SetVector<Operation *> carriers;
      for (Operation *loop : loops)
        for (OpOperand &init : loop->getOpOperands())
          if (isa<RankedTensorType>(init.get().getType()) && viewCarried(loop, init))
            loop->walk([&](RegionBranchOpInterface op) { carriers.insert(op); });
      if (!carriers.empty())
        dropUnusedValues(carriers.getArrayRef());
      function.walk(viewInvariant);
    }
  }

  void dropUnusedValues(ArrayRef<Operation *> ops) {
    RewritePatternSet patterns(&getContext());
    for (StringRef name : {scf::ForOp::getOperationName(), scf::WhileOp::getOperationName(),
                           scf::IfOp::getOperationName(), scf::IndexSwitchOp::getOperationName()})
      populateRegionBranchOpInterfaceCanonicalizationPatterns(patterns, name);
    (void)applyOpPatternsGreedily(
        ops, std::move(patterns),
        GreedyRewriteConfig().setStrictness(GreedyRewriteStrictness::ExistingAndNewOps));
  }
};

} // namespace
} // namespace passlens::stream
