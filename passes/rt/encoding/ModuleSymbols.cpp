#include "passes/rt/encoding/ModuleSymbols.h"

namespace passlens::rt {

using namespace mlir;

LLVM::GlobalOp ModuleSymbols::create(Location loc, Type type, LLVM::Linkage linkage) {
  auto top = OpBuilder::atBlockBegin(module.getBody());
  return LLVM::GlobalOp::create(top, loc, type, /*isConstant=*/true, linkage, "", Attribute());
}

void ModuleSymbols::name(Operation *symbol, StringRef stem) {
  std::string unique = stem.str();
  while (table.lookup(unique))
    unique = (stem + "_" + Twine(repeats[stem]++)).str();
  SymbolTable::setSymbolName(symbol, unique);
  table.insert(symbol);
}

Value ModuleSymbols::global(Builder &b, StringRef stem, Type type, Attribute key,
                            function_ref<void(LLVM::GlobalOp)> initialize) {
  std::tuple identity(b.getStringAttr(stem), type, key);
  LLVM::GlobalOp op = globals.lookup(identity);
  if (!op) {
    op = create(b.getLoc(), type, LLVM::Linkage::Internal);
    // What a record points to is named before it, and stands above it.
    initialize(op);
    name(op, stem);
    globals[identity] = op;
  }
  return LLVM::AddressOfOp::create(b, op);
}

Value ModuleSymbols::constant(Builder &b, StringRef stem, Type type, Attribute value,
                              uint64_t alignment) {
  return global(b, stem, type, value, [&](LLVM::GlobalOp op) {
    op.setValueAttr(value);
    if (alignment)
      op.setAlignment(alignment);
  });
}

Value ModuleSymbols::text(Builder &b, StringRef stem, StringRef text) {
  std::string terminated = text.str() + '\0';
  return constant(b, stem, LLVM::LLVMArrayType::get(b.getI8Type(), terminated.size()),
                  b.getStringAttr(terminated));
}

Value ModuleSymbols::record(Builder &b, StringRef stem, Type type, Attribute key,
                            function_ref<Value(Builder &)> build) {
  return global(b, stem, type, key, [&](LLVM::GlobalOp op) {
    Builder inside(b.getLoc(), b.getContext());
    inside.createBlock(&op.getInitializerRegion());
    LLVM::ReturnOp::create(inside, build(inside));
  });
}

Value ModuleSymbols::typeId(Builder &b, StringRef typeName) {
  std::string symbol = ("__type_id_" + typeName).str();
  Operation *op = table.lookup(symbol);
  if (!op) {
    op = create(b.getLoc(), b.getI64Type(), LLVM::Linkage::External);
    name(op, symbol);
  }
  auto id = dyn_cast<LLVM::GlobalOp>(op);
  if (!id || id.getType() != b.getI64Type() || id.getLinkage() != LLVM::Linkage::External ||
      id.getValueOrNull() || id.getInitializerBlock() || id.getAddrSpace() != 0) {
    if (!std::exchange(error, true))
      op->emitError() << "'" << symbol << "' is a type id of the runtime, which must be an "
                      << "external i64 global with no value; rename this symbol";
  }
  return LLVM::AddressOfOp::create(b, b.getType<LLVM::LLVMPointerType>(), symbol);
}

} // namespace passlens::rt
