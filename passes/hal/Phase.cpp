#include "passes/pipeline/Pipeline.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace passlens {

PassList devicesPhase(const PipelineOptions &options) {
  std::string assign = "passlens-hal-assign-devices";
  if (!options.devices.empty()) {
    // Percent-encoded where a character would end the option, so that a device stays one value.
    auto escape = [](const std::string &device) {
      std::string text;
      for (char c : device)
        text += llvm::isAlnum(c) || llvm::StringRef("_$.-=,*").contains(c)
                    ? std::string(1, c)
                    : "%" + llvm::toHex(llvm::StringRef(&c, 1));
      return text;
    };
    assign += "{devices=" + llvm::join(llvm::map_to_vector(options.devices, escape), ";") + "}";
  }
  return {assign, "iree-hal-materialize-target-devices", "passlens-hal-resolve-targets",
          "passlens-hal-resolve-affinities", "passlens-hal-outline-tensor-switches"};
}

PassList halPhase(const PipelineOptions &options) {
  PassList passes{"passlens-hal-materialize-variants", "passlens-hal-convert-stream",
                  "func.func(cse)", "passlens-hal-create-launchers",
                  "passlens-hal-initialize-devices"};
  if (!options.targetCpu.empty())
    passes.push_back("passlens-hal-set-target-cpu{cpu=" + options.targetCpu + "}");
  return passes;
}

} // namespace passlens
