#include "passes/codegen/gpu/Ptx.h"

#include "mlir/Target/LLVM/ModuleToObject.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <mutex>

using namespace mlir;

namespace passlens::codegen {
namespace {

/// The driver compiles PTX for an older card into code for whichever is present.
class PtxPrinter : public LLVM::ModuleToObject {
public:
  explicit PtxPrinter(Operation &module)
      : ModuleToObject(module, "nvptx64-nvidia-cuda", "sm_60", "+ptx63", /*optLevel=*/2) {}

  FailureOr<SmallVector<char, 0>> moduleToObject(llvm::Module &module) override {
    auto report = [&] { return getOperation().emitError(); };
    FailureOr<SmallString<0>> text =
        translateModuleToISA(module, **getOrCreateTargetMachine(), report);
    if (failed(text))
      return failure();
    return SmallVector<char, 0>(std::move(*text));
  }
};

} // namespace

FailureOr<std::string> emitPtx(Operation *module) {
  static std::once_flag initialized;
  std::call_once(initialized, [] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
  });
  std::optional<SmallVector<char, 0>> text = PtxPrinter(*module).run();
  if (!text)
    return failure();
  return std::string(text->begin(), text->end());
}

} // namespace passlens::codegen
