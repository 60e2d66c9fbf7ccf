#include "passes/stream/Passes.h"
#include "passes/stream/Placement.h"
#include "passes/stream/Uses.h"

#include "llvm/ADT/MapVector.h"

using namespace mlir;

namespace passlens::stream {

#define GEN_PASS_DEF_INSERTTRANSFERSPASS
#include "passes/stream/Passes.h.inc"

namespace {

/// The queues of one device share its memory.
Attribute memoryOf(Attribute affinity) {
  auto placed = dyn_cast_if_present<hal::DeviceAffinityAttr>(affinity);
  return placed ? placed.getDevice() : affinity;
}

/// One tensor, wanted on one other device.
struct Move {
  Attribute source, target;
  SmallVector<OpOperand *> uses;
  Operation *before = nullptr;
};

struct InsertTransfersPass : impl::InsertTransfersPassBase<InsertTransfersPass> {
  void runOnOperation() override {
    Placement placement(getOperation());
    llvm::MapVector<std::pair<Value, Attribute>, Move> moves;
    for (const Placement::Site &site : placement.getSites()) {
      if (auto transfer = dyn_cast_if_present<flow::TensorTransferOp>(site.op))
        if (Attribute source = placement.affinityOf(transfer.getOperand()))
          transfer->setAttr(kSourceAttrName, source);
      for (OpOperand *use : site.inputs) {
        Attribute source = placement.affinityOf(use->get());
        if (!source || !site.affinity || memoryOf(source) == memoryOf(site.affinity))
          continue;
        Move &move = moves[{use->get(), memoryOf(site.affinity)}];
        move.source = source;
        move.target = site.affinity;
        move.uses.push_back(use);
      }
    }
    // All before any insertion, which would make the blocks number their ops again.
    for (auto &[key, move] : moves)
      move.before = firstUseInDefiningBlock(key.first, move.uses);

    for (auto &[key, move] : moves) {
      Value tensor = key.first;
      Operation *user = move.uses.front()->getOwner();
      ImplicitLocOpBuilder b(user->getLoc(), move.before);
      auto transfer = flow::TensorTransferOp::create(
          b, tensor, util::dynamicExtents(b, b.getLoc(), tensor), move.target);
      transfer->setAttr(kSourceAttrName, move.source);
      transfer->setAttr(kReasonsAttrName,
                        b.getArrayAttr(b.getStringAttr("a " + user->getName().getStringRef() +
                                                       " needs its result there")));
      for (OpOperand *use : move.uses)
        use->set(transfer);
    }
  }
};

} // namespace
} // namespace passlens::stream
