#include "passes/stream/Uses.h"

#include "passes/check/Check.h"
#include "passes/stream/Stream.h"
#include "passes/util/Util.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace passlens::stream {
namespace {

bool mayWrite(Operation *op, Value memref) {
  if (isa_and_present<check::CheckDialect>(op->getDialect()) || isa<bufferization::ToTensorOp>(op))
    return false;
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  // Inside an op that takes it, the memref may go by the name of a region's argument.
  if (!effects)
    return true;
  SmallVector<MemoryEffects::EffectInstance> all;
  effects.getEffects(all);
  return llvm::any_of(all, [&](const MemoryEffects::EffectInstance &effect) {
    return isa<MemoryEffects::Write>(effect.getEffect()) &&
           (!effect.getValue() || effect.getValue() == memref);
  });
}

bool escapesThrough(Operation *op, Value memref) {
  if (auto store = dyn_cast<memref::StoreOp>(op))
    return store.getValue() == memref;
  return op->hasTrait<OpTrait::IsTerminator>() ||
         isa<memref::DeallocOp, memref::ReallocOp, memref::ExtractAlignedPointerAsIndexOp,
             bufferization::DeallocOp, util::GlobalStoreOp, UnrealizedConversionCastOp>(op);
}

} // namespace

ViewUses findViewUses(Value memref) {
  ViewUses found;
  llvm::SetVector<Value> aliases;
  aliases.insert(memref);
  for (size_t next = 0; next < aliases.size(); ++next) {
    Value alias = aliases[next];
    for (Operation *user : alias.getUsers()) {
      found.users.push_back(user);
      if (mayWrite(user, alias))
        found.writers.push_back(user);
      found.escapes |= escapesThrough(user, alias);
      for (Value result : user->getResults())
        if (isa<BaseMemRefType>(result.getType()))
          aliases.insert(result);
    }
  }
  return found;
}

bool isOverwritten(OpOperand &use) {
  return isa<ResourceMakeWritableOp>(use.getOwner()) ||
         llvm::any_of(use.getOwner()->getResults(),
                      [&](OpResult result) { return tiedOperandOf(result) == &use; });
}

Operation *firstUseIn(Block &block, ArrayRef<OpOperand *> uses) {
  Operation *first = &block.back();
  for (OpOperand *use : uses) {
    Operation *user = block.findAncestorOpInBlock(*use->getOwner());
    if (user && user->isBeforeInBlock(first))
      first = user;
  }
  return first;
}

} // namespace passlens::stream
