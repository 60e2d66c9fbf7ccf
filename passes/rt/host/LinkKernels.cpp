#include "passes/rt/Passes.h"

#include "passes/hal/Hal.h"
#include "passes/rt/host/Symbols.h"

#include "mlir/IR/AttrTypeSubElements.h"

namespace passlens::rt {

#define GEN_PASS_DEF_LINKKERNELSPASS
#include "passes/rt/Passes.h.inc"

using namespace mlir;

namespace {

class Linker {
public:
  explicit Linker(ModuleOp module) : module(module), symbols(module) {}

  LogicalResult run() {
    auto executables = llvm::to_vector(module.getOps<hal::ExecutableOp>());
    // A kernel usually has the name of its executable.
    for (hal::ExecutableOp executable : executables)
      symbols.remove(executable);
    for (hal::ExecutableOp executable : executables) {
      for (auto variant : executable.getOps<hal::ExecutableVariantOp>())
        if (failed(link(executable, variant)))
          return failure();
      executable.erase();
    }

    AttrTypeReplacer replacer;
    replacer.addReplacement([&](SymbolRefAttr reference) -> std::pair<Attribute, WalkResult> {
      return {linked.lookup_or(reference, reference), WalkResult::skip()};
    });
    for (auto function : module.getOps<func::FuncOp>())
      replacer.recursivelyReplaceElementsIn(function);
    return success();
  }

private:
  LogicalResult link(hal::ExecutableOp executable, hal::ExecutableVariantOp variant) {
    ModuleOp inner = variant.getInnerModule();
    if (!inner)
      return success();
    SymbolTable innerSymbols(inner);
    SmallVector<Operation *> kept;
    for (Operation &op : inner.getOps()) {
      if (!isa<LLVM::LLVMFuncOp, LLVM::GlobalOp>(op))
        return op.emitOpError("cannot be linked; the codegen phase must run first");
      StringAttr original = SymbolTable::getSymbolName(&op);
      std::string name = isDeclaration(&op) ? importName(&op) : freeName(original, innerSymbols);
      if (name != original.getValue() && failed(innerSymbols.rename(&op, name)))
        return op.emitOpError("cannot be renamed");
      if (!symbols.lookup(name))
        kept.push_back(&op);
      linked[SymbolRefAttr::get(executable.getSymNameAttr(), {FlatSymbolRefAttr::get(variant),
                                                              FlatSymbolRefAttr::get(original)})] =
          FlatSymbolRefAttr::get(&op);
    }
    for (Operation *op : kept) {
      if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op); function && !function.isExternal())
        function.setLinkage(LLVM::Linkage::Internal);
      op->moveBefore(executable);
      symbols.insert(op);
    }
    return success();
  }

  static bool isDeclaration(Operation *op) {
    auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
    return function && function.isExternal();
  }

  /// A name that is free, or that an equal declaration has.
  std::string importName(Operation *op) {
    auto function = cast<LLVM::LLVMFuncOp>(op);
    Operation *other = symbols.lookup(function.getName());
    if (!other || (isDeclaration(other) &&
                   cast<LLVM::LLVMFuncOp>(other).getFunctionType() == function.getFunctionType()))
      return function.getName().str();
    // The host declares it in its own way. LLVM drops this prefix from the object file's symbol.
    return "\01" + function.getName().str();
  }

  std::string freeName(StringRef name, const SymbolTable &innerSymbols) {
    std::string stem = (isReservedName(name) ? "kernel." : "") + name.str();
    std::string candidate = stem;
    while (symbols.lookup(candidate) || (candidate != name && innerSymbols.lookup(candidate)))
      candidate = stem + "_" + std::to_string(repeats[stem]++);
    return candidate;
  }

  ModuleOp module;
  SymbolTable symbols;
  llvm::StringMap<unsigned> repeats;
  DenseMap<Attribute, Attribute> linked;
};

struct LinkKernelsPass : impl::LinkKernelsPassBase<LinkKernelsPass> {
  void runOnOperation() override {
    if (failed(Linker(getOperation()).run()))
      signalPassFailure();
  }
};

} // namespace
} // namespace passlens::rt
