#include "passes/rt/encoding/CallFrame.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace passlens::rt {

using namespace mlir;

namespace {

/// The nearest region whose runs need slots of their own. Iterations of a sequential loop do not.
Region *allocationScope(Operation *op) {
  Region *region = op->getParentRegion();
  for (Operation *owner = region->getParentOp(); owner->getParentRegion();
       owner = region->getParentOp()) {
    if (owner->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
        (owner->hasTrait<OpTrait::AutomaticAllocationScope>() &&
         !isa<scf::ForOp, affine::AffineForOp>(owner)))
      break;
    region = owner->getParentRegion();
  }
  return region;
}

} // namespace

CallFrame::CallFrame(Encoder &encoder, ImplicitLocOpBuilder &b, CustomCallOp call)
    : encoder(encoder), b(b), call(call), slots(b) {
  Region *scope = allocationScope(call);
  // Iterations of a parallel loop cannot share slots. They may yet be lowered to a plain loop,
  // whose stack must not grow, so each gives its slots back.
  if (isa<LoopLikeOpInterface>(scope->getParentOp()))
    savedStack = LLVM::StackSaveOp::create(b, b.getType<LLVM::LLVMPointerType>());
  else
    slots.setInsertionPointToStart(&scope->front());
  one = constantInt(slots, 1, 32);
}

Value CallFrame::allocate(Type type) {
  slots.setInsertionPointAfterValue(one);
  return LLVM::AllocaOp::create(slots, b.getType<LLVM::LLVMPointerType>(), type, one);
}

Value CallFrame::spill(Value value) {
  Value slot = allocate(value.getType());
  LLVM::StoreOp::create(b, value, slot);
  return slot;
}

Value CallFrame::encodeArguments() {
  Type pointer = b.getType<LLVM::LLVMPointerType>();
  SmallVector<Value> entries(1);
  for (Value input : call.getInputs()) {
    Type type = input.getType();
    const ArgumentEncoding *encoding = encoder.encodingOf(type);
    Value value = castTo(b, encoder.llvmTypes.convertType(type), input);
    entries.push_back(encoder.symbols.typeId(b, *encoding->typeId(encoder, type)));
    entries.push_back(spill(encoding->encode(encoder, b, type, value)));
  }
  // A result is one more argument, of type `result`, which points at a type id and a slot.
  for (Type type : call.getOutputs().getTypes()) {
    const ArgumentEncoding *encoding = encoder.encodingOf(type);
    Value blank = encoding->blank(encoder, b, type);
    Value slot = resultSlots.emplace_back(blank.getType(), spill(blank)).second;
    Value id = encoder.symbols.typeId(b, *encoding->typeId(encoder, type));
    entries.push_back(encoder.symbols.typeId(b, "result"));
    entries.push_back(spill(aggregate(b, LLVM::LLVMArrayType::get(pointer, 2), {id, slot})));
  }
  entries[0] = encoder.symbols.constant(b, "__rt_num_args", b.getI64Type(),
                                        b.getI64IntegerAttr(entries.size() / 2));
  return spill(aggregate(b, LLVM::LLVMArrayType::get(pointer, entries.size()), entries));
}

SmallVector<Value> CallFrame::decodeResults() {
  SmallVector<Value> results;
  for (auto [type, slot] : llvm::zip_equal(call.getOutputs().getTypes(), resultSlots)) {
    Value stored = LLVM::LoadOp::create(b, slot.first, slot.second);
    results.push_back(castTo(b, type, encoder.encodingOf(type)->decode(encoder, b, type, stored)));
  }
  if (savedStack)
    LLVM::StackRestoreOp::create(b, savedStack);
  return results;
}

} // namespace passlens::rt
