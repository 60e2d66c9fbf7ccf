#include "passes/rt/Passes.h"

#include "core/runtime/Abi.h"
#include "passes/hal/DeviceGlobals.h"
#include "passes/hal/Hal.h"
#include "passes/rt/ContextNeeds.h"
#include "passes/rt/encoding/HalExtensions.h"
#include "passes/rt/host/Manifest.h"
#include "passes/rt/host/Symbols.h"

#include "llvm/ADT/StringSet.h"

namespace passlens::rt {

#define GEN_PASS_DEF_DEFINEENTRYPOINTSPASS
#include "passes/rt/Passes.h.inc"

using namespace mlir;

namespace {

bool isForTheUser(FunctionOpInterface function) {
  if (auto llvmFunction = dyn_cast<LLVM::LLVMFuncOp>(*function))
    if (llvmFunction.getLinkage() != LLVM::Linkage::External ||
        function.getName().starts_with("_mlir_ciface_"))
      return false;
  return function.isPublic() && !function.isExternal();
}

bool isDefinition(Operation *op) {
  if (auto global = dyn_cast<LLVM::GlobalOp>(op))
    return global.getValueOrNull() || global.getInitializerBlock();
  return isa<func::FuncOp, LLVM::LLVMFuncOp, memref::GlobalOp>(op) &&
         !(isa<memref::GlobalOp>(op) ? cast<memref::GlobalOp>(op).isExternal()
                                     : cast<FunctionOpInterface>(op).isExternal());
}

LogicalResult renameReservedDefinitions(ModuleOp module) {
  llvm::StringSet<> directCallees;
  for (Operation &op : module.getOps())
    if (auto name = op.getAttrOfType<StringAttr>(directCustomCallAttr))
      directCallees.insert(name);
  SymbolTable symbols(module);
  for (Operation &op : module.getOps()) {
    if (!isDefinition(&op))
      continue;
    std::string name = SymbolTable::getSymbolName(&op).str();
    if (!isReservedName(name) && !directCallees.contains(name))
      continue;
    do
      name.insert(0, "user.");
    while (symbols.lookup(name));
    if (failed(symbols.rename(&op, name)))
      return op.emitError("this name is reserved, and its uses cannot all be found; rename it");
  }
  return success();
}

/// What the earlier phases noted means nothing to LLVM. Other dialects' attributes stay.
void dropOurAttributes(ModuleOp module) {
  auto foreign = [](ArrayRef<NamedAttribute> attributes) {
    return llvm::filter_to_vector(attributes, [](NamedAttribute attribute) {
      StringRef prefix = attribute.getName().strref().split('.').first;
      return !llvm::is_contained({"abi", "flow", "hal", "iree", "stream", "util"}, prefix) &&
             attribute.getName() != entrypointAttr && attribute.getName() != "inlining_policy";
    });
  };
  auto clean = [&](Operation *op) {
    op->setDiscardableAttrs(foreign(op->getDiscardableAttrDictionary().getValue()));
  };
  clean(module);
  for (auto function : module.getOps<FunctionOpInterface>()) {
    if (!customCallName(function))
      clean(function);
    if (function.getAllArgAttrs()) {
      SmallVector<DictionaryAttr> all;
      function.getAllArgAttrs(all);
      for (DictionaryAttr &each : all)
        each = DictionaryAttr::get(module.getContext(), foreign(each.getValue()));
      function.setAllArgAttrs(all);
    }
    for (unsigned index = 0; index < function.getNumResults(); ++index)
      function.setResultAttrs(index, foreign(function.getResultAttrs(index)));
  }
}

/// Adds `(arguments: !llvm.ptr) -> results`, which calls `function`. Gives its name.
std::string createEntryPoint(ModuleSymbols &symbols, FunctionOpInterface function,
                             const LLVMTypeConverter &types) {
  auto b = ImplicitLocOpBuilder::atBlockEnd(function.getLoc(), symbols.getModule().getBody());
  Type pointer = b.getType<LLVM::LLVMPointerType>();
  auto entry = func::FuncOp::create(b, "", b.getFunctionType(pointer, function.getResultTypes()));
  // Numbered, since a linker gives some characters of a user's name a meaning.
  symbols.name(entry, std::string(runtime::exportPrefix) + "Entry");
  entry->setAttr(entrypointAttr, b.getUnitAttr());

  b.setInsertionPointToStart(entry.addEntryBlock());
  SmallVector<Value> arguments;
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    Value slot = LLVM::GEPOp::create(b, pointer, pointer, entry.getArgument(0),
                                     ArrayRef<LLVM::GEPArg>{static_cast<int32_t>(index)});
    Value address = LLVM::LoadOp::create(b, pointer, slot);
    arguments.push_back(castTo(b, type, LLVM::LoadOp::create(b, types.convertType(type), address)));
  }
  Operation *call = nullptr;
  if (auto llvmFunction = dyn_cast<LLVM::LLVMFuncOp>(*function))
    call = LLVM::CallOp::create(b, llvmFunction, arguments);
  else
    call = func::CallOp::create(b, cast<func::FuncOp>(*function), arguments);
  func::ReturnOp::create(b, call->getResults());
  return entry.getSymName().str();
}

/// The CPU that the kernels were made for. The host's code is compiled for the same one.
DictionaryAttr targetOf(ModuleOp module) {
  if (auto chosen = module->getAttrOfType<hal::ExecutableTargetAttr>(hal::kHostTargetAttrName))
    return chosen.getConfiguration();
  for (auto executable : module.getOps<hal::ExecutableOp>())
    for (auto variant : executable.getOps<hal::ExecutableVariantOp>())
      if (variant.getTarget().getConfiguration().contains("target_triple"))
        return variant.getTarget().getConfiguration();
  return hal::hostCpuTarget(module.getContext()).getConfiguration();
}

struct DefineEntryPointsPass : impl::DefineEntryPointsPassBase<DefineEntryPointsPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (module.lookupSymbol<LLVM::GlobalOp>(runtime::manifestSymbol))
      return;
    SmallVector<std::pair<FunctionOpInterface, StringAttr>> publicFunctions;
    for (auto function : module.getOps<FunctionOpInterface>())
      if (isa<func::FuncOp, LLVM::LLVMFuncOp>(*function) &&
          (isForTheUser(function) || function->hasAttr(initializerAttr)))
        publicFunctions.emplace_back(function, function.getNameAttr());
    if (failed(renameReservedDefinitions(module)))
      return signalPassFailure();

    Manifest manifest(targetOf(module));
    SmallVector<std::pair<FunctionOpInterface, std::optional<size_t>>> callable;
    for (auto [function, name] : publicFunctions) {
      function.setPrivate();
      if (function->hasAttr(initializerAttr))
        callable.emplace_back(function, std::nullopt);
      else if (std::optional<size_t> position = manifest.addFunction(name, function))
        callable.emplace_back(function, position);
    }
    dropOurAttributes(module);

    LLVMTypeConverter types(&getContext());
    addHandleConversions(types);
    ModuleSymbols symbols(module);
    for (auto [function, position] : callable) {
      std::string entry = createEntryPoint(symbols, function, types);
      position ? manifest.setEntry(*position, entry) : manifest.setInitializer(entry);
    }
    manifest.addTo(module);
  }
};

} // namespace
} // namespace passlens::rt
