#include "passes/program/ObjectCode.h"

#include "core/runtime/Abi.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <mutex>

namespace passlens::program {

using namespace mlir;

namespace {

/// Data of at least this size goes to the object file as plain bytes, and may lie beyond 2 GiB.
constexpr int64_t largeDataBytes = 4096;

std::unique_ptr<llvm::TargetMachine> createMachine(const Target &target, bool optimize,
                                                   Location loc) {
  static std::once_flag initialized;
  std::call_once(initialized, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
  });
  llvm::Triple triple(target.triple);
  std::string error;
  const llvm::Target *backend = llvm::TargetRegistry::lookupTarget(triple, error);
  if (!backend) {
    emitError(loc) << "cannot generate code for '" << target.triple
                   << "'; only this machine's architecture is supported";
    return nullptr;
  }
  std::optional<llvm::CodeModel::Model> model;
  if (triple.isX86())
    model = llvm::CodeModel::Medium;
  llvm::TargetOptions options;
  options.UseInitArray = true;
  std::unique_ptr<llvm::TargetMachine> machine(backend->createTargetMachine(
      triple, target.cpu, target.features, options, llvm::Reloc::PIC_, model,
      optimize ? llvm::CodeGenOptLevel::Default : llvm::CodeGenOptLevel::None));
  machine->setLargeDataThreshold(largeDataBytes);
  return machine;
}

/// A global's contents: `pattern`, repeated up to `size` bytes.
struct RawData {
  StringRef name;
  ArrayRef<char> pattern;
  size_t size;
};

std::optional<RawData> rawDataOf(LLVM::GlobalOp global) {
  auto elements = dyn_cast_if_present<ElementsAttr>(global.getValueOrNull());
  Type scalar = global.getGlobalType();
  size_t count = 1;
  while (auto array = dyn_cast<LLVM::LLVMArrayType>(scalar)) {
    count *= array.getNumElements();
    scalar = array.getElementType();
  }
  if (!elements || scalar != elements.getElementType() || !scalar.isIntOrFloat() ||
      !llvm::is_contained({8U, 16U, 32U, 64U}, scalar.getIntOrFloatBitWidth()))
    return std::nullopt;
  RawData data{global.getSymName(), {}, count * scalar.getIntOrFloatBitWidth() / 8};
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(elements);
  if (dense)
    data.pattern = dense.getRawData();
  else if (auto resource = dyn_cast<DenseResourceElementsAttr>(elements))
    data.pattern = resource.getData();
  bool complete = data.pattern.size() == data.size || (dense && dense.isSplat());
  return complete && data.size >= largeDataBytes ? std::optional(data) : std::nullopt;
}

/// Left to themselves, the translation and the code generator visit weights element by element.
SmallVector<RawData> takeLargeData(ModuleOp module) {
  SmallVector<RawData> taken;
  for (auto global : module.getOps<LLVM::GlobalOp>())
    if (std::optional<RawData> data = rawDataOf(global)) {
      taken.push_back(*data);
      global.removeValueAttr();
    }
  return taken;
}

void restore(const RawData &data, llvm::Module &module) {
  StringRef bytes(data.pattern.data(), data.pattern.size());
  llvm::GlobalVariable *global = module.getNamedGlobal(data.name);
  global->setAlignment(
      std::max(global->getAlign().valueOrOne(), llvm::Align(runtime::bufferAlignment)));
  if (bytes.find_first_not_of('\0') == StringRef::npos)
    return global->setInitializer(llvm::Constant::getNullValue(global->getValueType()));
  std::string repeated;
  if (bytes.size() < data.size) {
    repeated.reserve(data.size);
    repeated = bytes;
    while (repeated.size() < data.size)
      repeated.append(repeated, 0, data.size - repeated.size());
    bytes = repeated;
  }
  global->replaceInitializer(
      llvm::ConstantDataArray::getString(module.getContext(), bytes, /*AddNull=*/false));
}

void dropLargeData(llvm::Module &module) {
  for (llvm::GlobalVariable &global : module.globals())
    if (global.hasInitializer() && isa<llvm::ConstantDataArray>(global.getInitializer()) &&
        module.getDataLayout().getTypeAllocSize(global.getValueType()) >= largeDataBytes)
      global.setInitializer(llvm::Constant::getNullValue(global.getValueType()));
}

/// Hides the program's own symbols, so that none stands in for the C library's `exp` or `memcpy`.
void hideDefinitions(llvm::Module &module, const llvm::StringMap<Definition> &definitions) {
  SmallVector<std::pair<llvm::GlobalValue *, const Definition *>> ours;
  for (llvm::GlobalValue &value : module.global_values())
    if (auto found = definitions.find(value.getName()); found != definitions.end()) {
      ours.emplace_back(&value, &found->second);
      // A new name may be the old name of another.
      value.setName("");
    }
  for (auto [value, definition] : ours) {
    value->setName(definition->linkName);
    if (definition->usedByOtherParts)
      value->setVisibility(llvm::GlobalValue::HiddenVisibility);
    else
      value->setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

void optimize(llvm::Module &module, llvm::TargetMachine &machine, bool fully) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraph;
  llvm::ModuleAnalysisManager modules;
  llvm::PipelineTuningOptions tuning;
  tuning.SLPVectorization = true;
  llvm::PassBuilder builder(&machine, tuning);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(callGraph);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, callGraph, modules);
  llvm::ModulePassManager passes;
  // The short list takes apart memref descriptors, which the fast instruction selector cannot.
  llvm::cantFail(builder.parsePassPipeline(passes, fully ? "default<O2>"
                                                         : "globaldce,function(instsimplify,dce)"));
  passes.run(module, modules);
}

} // namespace

LogicalResult compile(Part &part, const llvm::StringMap<Definition> &definitions,
                      const Target &target, llvm::raw_pwrite_stream &out, Form form) {
  ModuleOp source = *part.module;
  std::unique_ptr<llvm::TargetMachine> machine =
      createMachine(target, part.optimize, source.getLoc());
  if (!machine)
    return failure();
  Builder b(source.getContext());
  source->setAttr(LLVM::LLVMDialect::getTargetTripleAttrName(), b.getStringAttr(target.triple));
  source->setAttr(LLVM::LLVMDialect::getDataLayoutAttrName(),
                  b.getStringAttr(machine->createDataLayout().getStringRepresentation()));

  SmallVector<RawData> largeData = takeLargeData(source);
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  std::unique_ptr<llvm::Module> module = translateModuleToLLVMIR(source, context);
  if (!module)
    return source.emitError("cannot translate the module to LLVM IR");
  for (const RawData &data : largeData)
    restore(data, *module);
  hideDefinitions(*module, definitions);
  // A large frame must hit the stack's guard page, and not the memory beyond it.
  for (llvm::Function &function : *module)
    if (!function.isDeclaration())
      function.addFnAttr("probe-stack", "inline-asm");

  optimize(*module, *machine, part.optimize);
  if (form == Form::Assembly) {
    machine->Options.MCOptions.AsmVerbose = true;
    dropLargeData(*module);
  }
  llvm::legacy::PassManager codeGenerator;
  if (machine->addPassesToEmitFile(codeGenerator, out, nullptr,
                                   form == Form::Object ? llvm::CodeGenFileType::ObjectFile
                                                        : llvm::CodeGenFileType::AssemblyFile))
    return source.emitError() << "LLVM cannot write code for '" << target.triple << "'";
  codeGenerator.run(*module);
  return success();
}

} // namespace passlens::program
