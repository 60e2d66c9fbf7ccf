#include "passes/pipeline/Pipeline.h"

#include "passes/pipeline/OverridePlacement.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

namespace passlens {

std::vector<Phase> builtinPhases(const PipelineOptions &options) {
  return {{"input", inputPhase()},    {"devices", devicesPhase(options)},
          {"flow", flowPhase()},      {"stream", streamPhase()},
          {"hal", halPhase(options)}, {"codegen", codegenPhase()},
          {"host", hostPhase()}};
}

namespace {

struct Flags : mlir::PassPipelineOptions<Flags> {
  ListOption<std::string> devices{*this, "devices",
                                  llvm::cl::desc("Devices, as {{[NAME=]KIND[,KIND...]},...}")};
  Option<std::string> targetCpu{*this, "target-cpu",
                                llvm::cl::desc("The CPU to compile for, if not this machine's")};
  Option<std::string> from{*this, "from", llvm::cl::desc("The first phase to run"),
                           llvm::cl::init("input")};
  Option<std::string> to{*this, "to", llvm::cl::desc("The last phase to run"),
                         llvm::cl::init("host")};
};

using ErrorHandler = llvm::function_ref<mlir::LogicalResult(const llvm::Twine &)>;

mlir::LogicalResult addPhases(mlir::OpPassManager &manager, llvm::StringRef text,
                              ErrorHandler fail) {
  Flags flags;
  if (failed(flags.parseFromString(text)))
    return mlir::failure();
  std::vector<Phase> phases =
      builtinPhases({{flags.devices.begin(), flags.devices.end()}, flags.targetCpu});
  auto first = std::ranges::find(phases, flags.from.getValue(), &Phase::name);
  auto last = std::ranges::find(first, phases.end(), flags.to.getValue(), &Phase::name);
  if (last == phases.end()) {
    auto names = llvm::map_range(phases, [](const Phase &phase) { return phase.name; });
    return fail("'from' and 'to' must name phases, in this order: " + llvm::join(names, ", "));
  }
  for (const Phase &phase : llvm::make_range(first, std::next(last)))
    for (const std::string &pass : phase.passes)
      if (failed(mlir::parsePassPipeline(pass, manager)))
        return mlir::failure();
  return mlir::success();
}

} // namespace

void registerBuiltinPipeline() {
  registerOverridePlacement();
  mlir::registerPassPipeline(
      "passlens-pipeline", "Compile linalg or TOSA on tensors to the LLVM dialect", addPhases,
      [](llvm::function_ref<void(const mlir::detail::PassOptions &)> show) { show(Flags()); });
}

} // namespace passlens
