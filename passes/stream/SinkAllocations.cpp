#include "passes/stream/Passes.h"
#include "passes/stream/Uses.h"

using namespace mlir;

namespace passlens::stream {

#define GEN_PASS_DEF_SINKALLOCATIONSPASS
#include "passes/stream/Passes.h.inc"

namespace {

void giveWritersTheirOwn(Operation *op) {
  // The host may have written it, and a second one would lack those contents.
  if (llvm::any_of(op->getUsers(), llvm::IsaPred<ResourceMapOp>))
    return;
  for (OpOperand &use : llvm::make_early_inc_range(op->getUses()))
    if (isOverwritten(use) && (!op->hasOneUse() || use.getOwner()->getBlock() != op->getBlock()))
      use.set(OpBuilder(use.getOwner()).clone(*op)->getResult(0));
}

struct SinkAllocationsPass : impl::SinkAllocationsPassBase<SinkAllocationsPass> {
  void runOnOperation() override {
    SmallVector<Operation *> ops;
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      function.walk([&](Operation *op) {
        if (isa<AsyncAllocaOp, AsyncSplatOp, BuiltinSplatI64Op>(op))
          ops.push_back(op);
      });
    llvm::for_each(ops, giveWritersTheirOwn);

    // All before any move, which would make the blocks number their ops again.
    SmallVector<Operation *> places = llvm::map_to_vector(ops, [](Operation *op) {
      return firstUseIn(*op->getBlock(), llvm::to_vector(llvm::make_pointer_range(op->getUses())));
    });
    for (auto [op, place] : llvm::zip_equal(ops, places)) {
      if (op->use_empty())
        op->erase();
      else
        op->moveBefore(place);
    }
  }
};

} // namespace
} // namespace passlens::stream
