#include "passes/flow/Flow.h"
#include "passes/verify/Passes.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace passlens::verification {

#define GEN_PASS_DEF_LOCATEDISPATCHES
#include "passes/verify/Passes.h.inc"

namespace {

void locate(flow::DispatchWorkgroupsOp dispatch) {
  SmallVector<Location> locations{dispatch.getLoc()};
  dispatch.walk([&](linalg::LinalgOp op) {
    if (op.getNumReductionLoops() > 0)
      locations.insert(locations.begin(), op.getLoc());
    for (Operation &inner : op.getBlock()->without_terminator())
      if (inner.getNumOperands() > 0)
        locations.push_back(inner.getLoc());
  });
  dispatch->setLoc(FusedLoc::get(dispatch.getContext(), locations));
}

struct LocateDispatchesPass : impl::LocateDispatchesBase<LocateDispatchesPass> {
  void runOnOperation() override { getOperation().walk(locate); }
};

} // namespace
} // namespace passlens::verification
