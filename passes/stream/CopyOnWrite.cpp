#include "passes/stream/Passes.h"

using namespace mlir;

namespace passlens::stream {

#define GEN_PASS_DEF_COPYONWRITEPASS
#include "passes/stream/Passes.h.inc"

namespace {

/// Whether the resource is in mutable storage that only this use ever sees.
bool isExclusive(OpOperand &use) {
  Operation *producer = use.get().getDefiningOp();
  return isa_and_present<AsyncAllocaOp, AsyncSplatOp, AsyncFillOp, AsyncSliceOp, AsyncUpdateOp,
                         AsyncStoreOp, AsyncDispatchOp, ResourceMakeWritableOp>(producer) &&
         use.get().hasOneUse() && producer->getBlock() == use.getOwner()->getBlock();
}

struct CopyOnWritePass : impl::CopyOnWritePassBase<CopyOnWritePass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      function.walk([](Operation *op) {
        for (OpResult result : op->getResults()) {
          OpOperand *target = tiedOperandOf(result);
          if (!target || isExclusive(*target))
            continue;
          OpBuilder builder(op);
          target->set(ResourceMakeWritableOp::create(builder, op->getLoc(), target->get()));
        }
      });
  }
};

} // namespace
} // namespace passlens::stream
