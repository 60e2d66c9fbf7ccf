#include "passes/reduce/Edits.h"
#include "passes/reduce/Mender.h"

#include "mlir/Analysis/TopologicalSortUtils.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace passlens::reduce {
namespace {

/// Inner regions come first.
SmallVector<Region *> pickRegions(Operation *root, function_ref<bool(Region &)> picks) {
  SmallVector<Region *> picked;
  root->walk([&](Region *region) {
    if (region->getParentOp() != root && picks(*region))
      picked.push_back(region);
  });
  return picked;
}

bool hasSeveralBlocks(Region &region) { return !region.empty() && !region.hasOneBlock(); }

void removeUnreachable(Region &region) {
  IRRewriter rewriter(region.getContext());
  std::ignore = eraseUnreachableBlocks(rewriter, region);
}

/// The name of the unconditional branch that suits the dialect of `branch`.
StringRef jumpFor(Operation *branch) {
  StringRef dialect = branch->getName().getDialectNamespace();
  if (dialect == "llvm")
    return "llvm.br";
  if (dialect == "spirv")
    return "spirv.Branch";
  branch->getContext()->getOrLoadDialect("cf");
  return "cf.br";
}

void straighten(Region &region, Mender &mender) {
  SetVector<Block *> blocks = getBlocksSortedByDominance(region);
  auto exit = llvm::find_if(blocks, [](Block *block) { return block->hasNoSuccessors(); });
  if (exit == blocks.end())
    return;
  Operation *end = &(*exit)->back();
  for (Block *block : blocks)
    if (!block->isEntryBlock())
      for (Value argument : block->getArguments())
        mender.replace(argument, &block->front());
  for (Block *block : blocks)
    if (&block->back() != end)
      mender.erase(&block->back());
  Block &entry = region.front();
  for (Block *block : blocks)
    if (block != &entry) {
      entry.getOperations().splice(entry.end(), block->getOperations());
      block->erase();
    }
  end->moveBefore(&entry, entry.end());
}

} // namespace

void emptyRegions(Operation *root, Picker &picker) {
  auto picks = [&](Region &region) {
    return !region.empty() && !region.getParentOp()->hasTrait<OpTrait::SymbolTable>() &&
           picker.picks();
  };
  for (Region *region : pickRegions(root, picks)) {
    region->dropAllReferences();
    region->getBlocks().clear();
    // A declaration cannot be public.
    if (auto symbol = dyn_cast<SymbolOpInterface>(region->getParentOp()))
      symbol.setPrivate();
  }
}

void straightenRegions(Operation *root, Picker &picker) {
  SmallVector<Region *> picked =
      pickRegions(root, [&](Region &region) { return hasSeveralBlocks(region) && picker.picks(); });
  if (picked.empty())
    return;
  removeUnreachable(root->getRegion(0));
  Mender mender(root, Repair::Signature);
  for (Region *region : picked)
    straighten(*region, mender);
}

void decideBranches(Operation *root, Picker &picker, bool toFirst) {
  bool changed = false;
  root->walk([&](BranchOpInterface branch) {
    if (branch->getNumSuccessors() < 2 || !picker.picks())
      return;
    unsigned taken = toFirst ? 0 : branch->getNumSuccessors() - 1;
    OperationState jump(branch.getLoc(), jumpFor(branch));
    jump.addOperands(branch.getSuccessorOperands(taken).getForwardedOperands());
    jump.addSuccessors(branch->getSuccessor(taken));
    OpBuilder(branch).create(jump);
    branch->erase();
    changed = true;
  });
  if (changed)
    removeUnreachable(root->getRegion(0));
}

void cutBranches(Operation *root, Picker &picker) {
  bool changed = false;
  {
    Mender mender(root, Repair::Signature);
    for (Region *region : pickRegions(root, hasSeveralBlocks)) {
      auto exit = llvm::find_if(*region, [](Block &block) { return block.hasNoSuccessors(); });
      if (exit == region->end())
        continue;
      for (Block &block : *region) {
        if (block.hasNoSuccessors() || !picker.picks())
          continue;
        Operation *branch = &block.back(), *copy = OpBuilder(branch).clone(exit->back());
        for (OpOperand &operand : copy->getOpOperands())
          operand.set(mender.standIn(operand.get().getType(), copy));
        mender.erase(branch);
        changed = true;
      }
    }
  }
  if (changed)
    removeUnreachable(root->getRegion(0));
}

void mergeBlocks(Operation *root, Picker &picker) {
  auto jumpTo = [](Block *block) {
    Block *before = block->getSinglePredecessor();
    bool isOnlyWay = before && before != block && before->getNumSuccessors() == 1;
    return dyn_cast_if_present<BranchOpInterface>(isOnlyWay ? &before->back() : nullptr);
  };
  SmallVector<Block *> picked;
  bool hasUnreachable = false;
  root->walk([&](Block *block) {
    if (!block->isEntryBlock() && block->hasNoPredecessors())
      hasUnreachable |= picker.picks();
    else if (jumpTo(block) && picker.picks())
      picked.push_back(block);
  });
  IRRewriter rewriter(root->getContext());
  for (Block *block : picked)
    if (BranchOpInterface jump = jumpTo(block)) {
      SmallVector<Value> arguments = jump.getSuccessorOperands(0).getForwardedOperands();
      Block *before = jump->getBlock();
      jump->erase();
      rewriter.mergeBlocks(block, before, arguments);
    }
  if (hasUnreachable)
    removeUnreachable(root->getRegion(0));
}

void dropBlockArguments(Operation *root, Picker &picker) {
  Mender mender(root, Repair::Signature);
  root->walk([&](Block *block) {
    if (block->isEntryBlock())
      return;
    for (unsigned index : llvm::reverse(llvm::seq(block->getNumArguments()))) {
      if (!picker.picks())
        continue;
      for (BlockOperand &edge : block->getUses())
        if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner()))
          branch.getSuccessorOperands(edge.getOperandNumber()).erase(index);
      mender.replace(block->getArgument(index), &block->front());
      block->eraseArgument(index);
    }
  });
}

} // namespace passlens::reduce
