#include "passes/flow/transforms/Kernels.h"
#include "passes/flow/transforms/Passes.h"
#include "passes/flow/transforms/ResolveExtents.h"
#include "passes/util/Extents.h"

using namespace mlir;

namespace passlens::flow {

#define GEN_PASS_DEF_TRIMDISPATCHES
#include "passes/flow/transforms/Passes.h.inc"

namespace {

void trim(DispatchWorkgroupsOp dispatch) {
  if (!matchesItsBody(dispatch))
    return;
  Block &body = dispatch.getBody().front();
  OpBuilder inside = OpBuilder::atBlockBegin(&body);
  SmallVector<int64_t> ties(dispatch.getTiedOperands().value_or(ArrayRef<int64_t>()));
  SmallVector<int64_t> newTies = ties;
  SmallVector<ValueRange> dims =
      util::splitExtents(dispatch.getArguments().getTypes(), dispatch.getArgumentDims());

  SmallVector<Value> kept, keptDims;
  DenseMap<Value, Value> scalars;
  BitVector dropped(body.getNumArguments());
  for (auto [position, value] : llvm::enumerate(dispatch.getArguments())) {
    BlockArgument parameter = body.getArgument(position);
    if (!isa<TensorType>(value.getType()) && !parameter.use_empty()) {
      auto [first, isNew] = scalars.try_emplace(value, parameter);
      if (isNew && matchPattern(value, m_Constant()))
        first->second = inside.clone(*value.getDefiningOp())->getResult(0);
      if (first->second != parameter)
        parameter.replaceAllUsesWith(first->second);
    }
    auto *tie = llvm::find(ties, static_cast<int64_t>(position));
    if (tie != ties.end()) {
      newTies[tie - ties.begin()] = kept.size();
    } else if (parameter.use_empty()) {
      dropped.set(position);
      continue;
    }
    kept.push_back(value);
    llvm::append_range(keptDims, dims[position]);
  }
  body.eraseArguments(dropped);
  dispatch.getArgumentsMutable().assign(kept);
  dispatch.getArgumentDimsMutable().assign(keptDims);
  if (!ties.empty())
    dispatch.setTiedOperands(newTies);
}

struct TrimDispatchesPass : impl::TrimDispatchesBase<TrimDispatchesPass> {
  void runOnOperation() override {
    getOperation()->walk(trim);
    eraseDeadOps(getOperation());
  }
};

} // namespace
} // namespace passlens::flow
