#include "passes/hal/DeviceGlobals.h"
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

/// Before the first use, and inside each conditional that holds all uses.
Operation *latestPlace(Value tensor, ArrayRef<OpOperand *> uses) {
  Operation *place = firstUseIn(*tensor.getParentBlock(), uses);
  while (isa<scf::IfOp, scf::IndexSwitchOp>(place)) {
    auto *inner = llvm::find_if(place->getRegions(), [&](Region &region) {
      return llvm::all_of(
          uses, [&](OpOperand *use) { return region.findAncestorOpInRegion(*use->getOwner()); });
    });
    if (inner == place->getRegions().end())
      break;
    place = firstUseIn(inner->front(), uses);
  }
  return place;
}

flow::TensorTransferOp createTransfer(ImplicitLocOpBuilder b, Value tensor, Attribute target,
                                      const Twine &reason) {
  auto transfer = flow::TensorTransferOp::create(
      b, tensor, util::dynamicExtents(b, b.getLoc(), tensor), target);
  transfer->setAttr(kReasonsAttrName, b.getArrayAttr(b.getStringAttr(reason)));
  return transfer;
}

/// Whether the device is the CPU, whichever of its choices is found.
bool isAlwaysLocal(const SymbolTable &symbols, hal::DeviceAffinityAttr affinity) {
  auto global = symbols.lookup<util::GlobalOp>(affinity.getDevice().getAttr());
  return global &&
         llvm::all_of(hal::deviceChoices(global.getInitialValueAttr()), [](Attribute one) {
           auto target = dyn_cast<hal::DeviceTargetAttr>(one);
           return target && target.getId() == hal::kLocalDeviceId;
         });
}

/// A public function's caller has its tensors in the CPU's memory.
void uploadArguments(FunctionOpInterface function, const SymbolTable &symbols) {
  for (BlockArgument tensor : function.getArguments()) {
    auto affinity = function.getArgAttrOfType<hal::DeviceAffinityAttr>(tensor.getArgNumber(),
                                                                       hal::kAffinityAttrName);
    if (!isa<RankedTensorType>(tensor.getType()) || !affinity || isAlwaysLocal(symbols, affinity))
      continue;
    auto uses = llvm::filter_to_vector(llvm::make_pointer_range(tensor.getUses()), [](auto *use) {
      return !isa<flow::TensorTransferOp, tensor::DimOp>(use->getOwner());
    });
    if (uses.empty())
      continue;
    Value uploaded = createTransfer(
        ImplicitLocOpBuilder::atBlockBegin(tensor.getLoc(), &function.front()), tensor, affinity,
        "argument " + Twine(tensor.getArgNumber()) + " belongs there, and arrives on the host");
    for (OpOperand *use : uses)
      use->set(uploaded);
  }
}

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
      move.before = latestPlace(key.first, move.uses);

    for (auto &[key, move] : moves) {
      Operation *user = move.uses.front()->getOwner();
      auto transfer = createTransfer({user->getLoc(), move.before}, key.first, move.target,
                                     "it is used there, by " + user->getName().getStringRef());
      transfer->setAttr(kSourceAttrName, move.source);
      for (OpOperand *use : move.uses)
        use->set(transfer);
    }

    SymbolTable symbols(getOperation());
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      if (!function.isExternal() && function.isPublic())
        uploadArguments(function, symbols);
  }
};

} // namespace
} // namespace passlens::stream
