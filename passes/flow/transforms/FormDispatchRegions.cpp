#include "passes/flow/transforms/Fusion.h"
#include "passes/flow/transforms/Kernels.h"
#include "passes/flow/transforms/Passes.h"
#include "passes/flow/transforms/ResolveExtents.h"
#include "passes/util/Rewriting.h"

using namespace mlir;

namespace passlens::flow {

#define GEN_PASS_DEF_FORMDISPATCHREGIONS
#include "passes/flow/transforms/Passes.h.inc"

namespace {

void formRegion(const KernelOps &ops) {
  Operation *root = ops.back();
  SmallVector<Value> extents = resultExtents(root);
  OpBuilder builder(root);
  auto region = DispatchRegionOp::create(builder, root->getLoc(), root->getResultTypes(), extents,
                                         ValueRange());
  util::carryAttributes(root, region);
  builder.createBlock(&region.getBody());
  IRMapping mapping;
  for (Operation *op : ops)
    builder.clone(*op, mapping);
  ReturnOp::create(builder, root->getLoc(), mapping.lookup(root)->getResults());
  root->replaceAllUsesWith(region);
}

void formRegions(FunctionOpInterface function) {
  if (!isHostCode(function))
    return;
  // Asking for a tensor's extent is not a use that needs its elements.
  resolveExtents(function);
  eraseDeadOps(function);

  DenseSet<Operation *> originals;
  for (const KernelOps &ops : planKernels(function)) {
    formRegion(ops);
    originals.insert_range(ops);
  }
  resolveExtents(function);
  eraseDeadOps(function, [&](Operation *op) { return originals.contains(op); });
}

struct FormDispatchRegionsPass : impl::FormDispatchRegionsBase<FormDispatchRegionsPass> {
  void runOnOperation() override { getOperation()->walk(formRegions); }
};

} // namespace
} // namespace passlens::flow
