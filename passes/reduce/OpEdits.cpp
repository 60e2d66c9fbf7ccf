#include "passes/reduce/Edits.h"
#include "passes/reduce/Mender.h"

#include "mlir/Reducer/ReductionPatternInterface.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace passlens::reduce {
namespace {

/// An op of an unknown dialect may be one too, and is tried like any other op.
bool isTerminator(Operation &op) { return op.hasTrait<OpTrait::IsTerminator>(); }

void pickAtDepth(Operation *parent, unsigned depth, function_ref<bool(Operation &)> picks,
                 SmallVectorImpl<Operation *> &picked) {
  for (Region &region : parent->getRegions())
    for (Operation &op : region.getOps()) {
      if (depth > 1)
        pickAtDepth(&op, depth - 1, picks, picked);
      else if (!isTerminator(op) && picks(op))
        picked.push_back(&op);
    }
}

bool canUnwrap(Operation &op) {
  return !isa<FunctionOpInterface>(op) &&
         llvm::any_of(op.getRegions(), [](Region &region) { return region.hasOneBlock(); });
}

void unwrap(Operation *op, Mender &mender) {
  for (Region &region : op->getRegions()) {
    if (!region.hasOneBlock())
      continue;
    Block &body = region.front();
    for (Value argument : body.getArguments())
      mender.replace(argument, op);
    Operation *end = body.mightHaveTerminator() && !op->hasTrait<OpTrait::NoTerminator>() &&
                             body.back().use_empty()
                         ? &body.back()
                         : nullptr;
    op->getBlock()->getOperations().splice(op->getIterator(), body.getOperations(), body.begin(),
                                           end ? end->getIterator() : body.end());
    if (end)
      for (auto [result, yielded] : llvm::zip(op->getResults(), end->getOperands()))
        if (result.getType() == yielded.getType())
          result.replaceAllUsesWith(yielded);
  }
  mender.erase(op);
}

/// Ops with several groups of operands hold the size of each.
void eraseOperand(Operation *op, unsigned index) {
  StringRef name = OpTrait::AttrSizedOperandSegments<void>::getOperandSegmentSizeAttr();
  if (auto groups = op->getAttrOfType<DenseI32ArrayAttr>(name)) {
    SmallVector<int32_t> sizes(groups.asArrayRef());
    size_t group = 0;
    for (unsigned end = sizes[0]; end <= index && group + 1 < sizes.size();)
      end += sizes[++group];
    --sizes[group];
    op->setAttr(name, DenseI32ArrayAttr::get(op->getContext(), sizes));
  }
  op->eraseOperand(index);
}

bool hasFixedOperandCount(Operation *op) {
  return op->hasTrait<OpTrait::OneOperand>() || op->hasTrait<OpTrait::NOperands<2>::Impl>() ||
         op->hasTrait<OpTrait::NOperands<3>::Impl>();
}

} // namespace

void eraseOps(Operation *root, Picker &picker, unsigned depth, Repair repair) {
  SmallVector<Operation *> picked;
  pickAtDepth(root, depth, [&](Operation &) { return picker.picks(); }, picked);
  Mender mender(root, repair);
  for (Operation *op : llvm::reverse(picked))
    mender.erase(op);
}

void unwrapOps(Operation *root, Picker &picker, unsigned depth, Repair repair) {
  SmallVector<Operation *> picked;
  pickAtDepth(root, depth, [&](Operation &op) { return canUnwrap(op) && picker.picks(); }, picked);
  Mender mender(root, repair);
  for (Operation *op : llvm::reverse(picked))
    unwrap(op, mender);
}

void dropOperands(Operation *root, Picker &picker) {
  root->walk([&](Operation *op) {
    // Those of a terminator must go together with what receives them.
    if (!isTerminator(*op) && !hasFixedOperandCount(op))
      for (unsigned index : llvm::reverse(llvm::seq(op->getNumOperands())))
        if (picker.picks())
          eraseOperand(op, index);
  });
}

void simplifyOps(Operation *root, Picker &picker) {
  SmallVector<Operation *> picked;
  SetVector<RegisteredOperationName> names;
  root->walk([&](Operation *op) {
    if (op->isRegistered() && op != root && !isa<FunctionOpInterface>(op) &&
        !op->hasTrait<OpTrait::ReturnLike>() && picker.picks()) {
      picked.push_back(op);
      names.insert(*op->getRegisteredInfo());
    }
  });
  if (picked.empty())
    return;
  MLIRContext *context = root->getContext();
  RewritePatternSet patterns(context);
  for (RegisteredOperationName name : names)
    name.getCanonicalizationPatterns(patterns, context);
  for (Dialect *dialect : context->getLoadedDialects())
    if (auto *reductions = dialect->getRegisteredInterface<DialectReductionPatternInterface>())
      reductions->populateReductionPatterns(patterns);
  // Patterns that never settle may be the very fault that is being reduced.
  constexpr int64_t rewritesPerOp = 10;
  std::ignore = applyOpPatternsGreedily(picked, std::move(patterns),
                                        GreedyRewriteConfig()
                                            .setStrictness(GreedyRewriteStrictness::ExistingOps)
                                            .setMaxNumRewrites(rewritesPerOp * picked.size()));
}

} // namespace passlens::reduce
