#include "passes/stream/Passes.h"

using namespace mlir;

namespace passlens::stream {

#define GEN_PASS_DEF_UPDATEGLOBALSINPLACEPASS
#include "passes/stream/Passes.h.inc"

namespace {

bool mayTouchAnyGlobal(Operation *root) {
  return root
      ->walk([](Operation *op) {
        return isa<CallOpInterface, util::GlobalLoadOp, util::GlobalStoreOp>(op)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Whether the load only serves to release what the next op replaces.
bool readsOnlyToRelease(util::GlobalLoadOp load) {
  auto store = dyn_cast<util::GlobalStoreOp>(load->getNextNode());
  return store && store.getGlobal() == load.getGlobal() &&
         llvm::all_of(load->getUsers(), llvm::IsaPred<ResourceReleaseOp>);
}

/// The global never dangles, so a program that stops before its store can still be called again.
void lendReference(ResourceMakeWritableOp write, FlatSymbolRefAttr global) {
  ImplicitLocOpBuilder b(write.getLoc(), write);
  ResourceReleaseOp::create(b, write.getResource());
  b.setInsertionPointAfter(write);
  ResourceRetainOp::create(b, write);
  util::GlobalStoreOp::create(b, write, global);
}

void updateInPlace(Block *block) {
  /// The loads of a global since it last changed, and a write to one of them since the last load.
  struct State {
    SmallVector<Value, 1> loads;
    ResourceMakeWritableOp write;
  };
  DenseMap<Attribute, State> globals;
  for (Operation &op : *block) {
    if (auto load = dyn_cast<util::GlobalLoadOp>(op)) {
      if (readsOnlyToRelease(load))
        continue;
      State &state = globals[load.getGlobalAttr()];
      state.loads.push_back(load);
      state.write = nullptr;
    } else if (auto write = dyn_cast<ResourceMakeWritableOp>(op)) {
      auto source = write.getResource().getDefiningOp<util::GlobalLoadOp>();
      if (source && llvm::is_contained(globals[source.getGlobalAttr()].loads, source.getResult()))
        globals[source.getGlobalAttr()].write = write;
    } else if (auto store = dyn_cast<util::GlobalStoreOp>(op)) {
      if (State state = std::exchange(globals[store.getGlobalAttr()], {}); state.write)
        lendReference(state.write, store.getGlobalAttr());
    } else if (mayTouchAnyGlobal(&op)) {
      globals.clear();
    }
  }
}

struct UpdateGlobalsInPlacePass : impl::UpdateGlobalsInPlacePassBase<UpdateGlobalsInPlacePass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      function->walk(updateInPlace);
  }
};

} // namespace
} // namespace passlens::stream
