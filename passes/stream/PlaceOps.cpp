#include "passes/stream/Passes.h"
#include "passes/stream/Placement.h"

using namespace mlir;

namespace passlens::stream {

#define GEN_PASS_DEF_PLACEOPSPASS
#include "passes/stream/Passes.h.inc"

namespace {

struct PlaceOpsPass : impl::PlaceOpsPassBase<PlaceOpsPass> {
  void runOnOperation() override {
    Builder builder(&getContext());
    Placement placement(getOperation());
    for (const Placement::Site &site : placement.getSites()) {
      if (!site.op || site.op->hasAttr(kReasonsAttrName))
        continue;
      if (!site.affinity) {
        site.op->emitOpError("has no device, and the module has no stream.affinity.default; the "
                             "devices phase must run first");
        return signalPassFailure();
      }
      // The steps between are the reasons of other ops; repeating them would be quadratic.
      SmallVector<Attribute> reasons = {builder.getStringAttr(site.reason)};
      if (site.isDerived)
        reasons.push_back(builder.getStringAttr("that goes back to " + site.origin.getValue()));
      site.op->setAttr(hal::kAffinityAttrName, site.affinity);
      site.op->setAttr(kReasonsAttrName, builder.getArrayAttr(reasons));
    }
  }
};

} // namespace
} // namespace passlens::stream
