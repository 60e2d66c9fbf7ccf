#include "passes/program/MachineCode.h"

#include "core/runtime/GpuKernel.h"
#include "passes/program/EmitProgram.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Threading.h"
#include "mlir/Target/SPIRV/SPIRVBinaryUtils.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <spirv-tools/libspirv.hpp>

namespace passlens::program {

using namespace mlir;

namespace {

/// LLVM aligns operands and comments with tabs. Unwinding tables only get in the reader's way.
void appendLine(std::string &text, StringRef line) {
  constexpr size_t tabStop = 8;
  if (line.trim().empty() || line.ltrim().starts_with(".cfi_"))
    return;
  size_t start = text.size();
  for (char c : line.rtrim())
    text.append(c == '\t' ? tabStop - (text.size() - start) % tabStop : 1, c == '\t' ? ' ' : c);
  text += '\n';
}

/// Empty unless the global is laid out as GpuKernelHeader says.
StringRef gpuCodeIn(LLVM::GlobalOp global) {
  auto value = dyn_cast_if_present<StringAttr>(global.getValueOrNull());
  runtime::GpuKernelHeader header{};
  if (!value || value.size() < sizeof header)
    return "";
  std::memcpy(&header, value.data(), sizeof header);
  StringRef rest = value.getValue().drop_front(sizeof header);
  return header.codeBytes + header.constantBytes + header.messageBytes == rest.size()
             ? rest.take_front(header.codeBytes)
             : "";
}

LogicalResult listGpuKernels(ModuleOp module, std::vector<Listing> &listings) {
  for (auto global : module.getOps<LLVM::GlobalOp>()) {
    StringRef code = gpuCodeIn(global);
    Listing listing{global.getSymName().str(), runtime::ptxFormat, /*isKernel=*/true};
    std::vector<uint32_t> words(code.size() / sizeof(uint32_t));
    llvm::copy(code.take_front(words.size() * sizeof(uint32_t)),
               reinterpret_cast<char *>(words.data()));
    if (!words.empty() && words.front() == spirv::kMagicNumber) {
      listing.language = runtime::spirvFormat;
      if (!spvtools::SpirvTools(SPV_ENV_VULKAN_1_2)
               .Disassemble(words, &listing.text,
                            SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES |
                                SPV_BINARY_TO_TEXT_OPTION_INDENT))
        return global.emitError() << "the SPIR-V of @" << listing.name << " is damaged";
    } else if (code.contains(".entry")) {
      for (StringRef line : llvm::split(code.rtrim('\0'), '\n'))
        appendLine(listing.text, line);
    } else {
      continue;
    }
    listings.push_back(std::move(listing));
  }
  return success();
}

/// The runtime is given a kernel's address, which stands in a global among a call's attributes.
llvm::StringSet<> findCpuKernels(ModuleOp module) {
  llvm::StringSet<> names;
  for (auto global : module.getOps<LLVM::GlobalOp>())
    global.walk([&](LLVM::AddressOfOp address) { names.insert(address.getGlobalName()); });
  return names;
}

/// LLVM marks where each function begins and ends, with the constants that it loads.
void splitIntoFunctions(StringRef assembly, std::vector<Listing> &listings) {
  bool isInside = false;
  for (StringRef line : llvm::split(assembly, '\n')) {
    if (StringRef name = line.split("-- Begin function ").second; !name.empty()) {
      listings.push_back({name.trim().str(), "assembly"});
      isInside = true;
    }
    isInside &= !line.contains("-- End function");
    if (isInside)
      appendLine(listings.back().text, line);
  }
}

} // namespace

FailureOr<std::vector<Listing>> listMachineCode(ModuleOp module) {
  FailureOr<Target> target = prepareProgram(module);
  std::vector<Listing> listings;
  if (failed(target) || failed(listGpuKernels(module, listings)))
    return failure();
  llvm::StringSet<> kernels = findCpuKernels(module);

  MLIRContext *context = module.getContext();
  context->enableMultithreading();
  Partition whole = partition(module, context->getNumThreads());
  std::vector<SmallString<0>> texts(whole.parts.size());
  if (failed(failableParallelForEachN(context, 0, texts.size(), [&](size_t index) {
        llvm::raw_svector_ostream out(texts[index]);
        return compile(whole.parts[index], whole.definitions, *target, out, Form::Assembly);
      })))
    return failure();

  llvm::StringMap<StringRef> namesInIr;
  for (const auto &definition : whole.definitions)
    namesInIr[definition.second.linkName] = definition.first();
  for (StringRef text : texts)
    splitIntoFunctions(text, listings);
  for (Listing &listing : listings) {
    if (auto found = namesInIr.find(listing.name); found != namesInIr.end())
      listing.name = found->second;
    listing.isKernel |= kernels.contains(listing.name);
  }
  llvm::sort(listings, [](const Listing &a, const Listing &b) {
    return a.isKernel != b.isKernel ? a.isKernel : StringRef(a.name).compare_numeric(b.name) < 0;
  });
  return listings;
}

} // namespace passlens::program
