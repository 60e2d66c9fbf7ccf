#include "app/cli/SourceArguments.h"

#include "app/cli/Reports.h"
#include "app/cli/WatchedSession.h"
#include "core/support/Errors.h"

namespace passlens {
namespace {

constexpr const char *kSourceHelp =
    "A module, a trace, a log or a folder of dumps; '-' is standard input";

} // namespace

void declarePipelineFlags(Arguments &arguments, std::optional<std::string> &pipeline,
                          std::vector<std::string> &devices) {
  arguments.add("--pipeline", "P", pipeline,
                "Passes in MLIR's textual form, in the place of the built-in pipeline");
  arguments.add("--device", "[NAME=]KIND[,KIND...]", devices,
                "Declare a device, with fallbacks in order; the first is the default");
}

void declarePluginFlags(Arguments &arguments, std::vector<std::string> &passPlugins,
                        std::vector<std::string> &dialectPlugins) {
  arguments.add("--load-pass-plugin", "FILE", passPlugins, "Load passes from a plugin");
  arguments.add("--load-dialect-plugin", "FILE", dialectPlugins, "Load dialects from a plugin");
}

void declareSteppingFlags(Arguments &arguments, SourceOptions &options) {
  declarePipelineFlags(arguments, options.pipeline, options.devices);
  arguments.addFlag("--run-reproducer", options.runsReproducer,
                    "Run the pipeline that is stored in a crash reproducer");
  declarePluginFlags(arguments, options.passPlugins, options.dialectPlugins);
  arguments.add("--timeout", "SECONDS", options.timeout, "End a pass that takes longer, as hung");
  arguments.add("--memory-limit", "GIB", options.memoryLimit,
                "End a pass that needs more; by default, 3/4 of the memory that is free");
}

void declareStepFlag(Arguments &arguments, std::string &step) {
  step = "last";
  arguments.add("--step", "N", step,
                "An index, 'last', or a pass: 'cse', or 'cse#2' for its second run");
}

void SourceArguments::declare(Arguments &arguments) {
  arguments.addRequired("SOURCE", "", options.path, kSourceHelp);
  declareSteppingFlags(arguments, options);
}

void SourceArguments::declareOptional(Arguments &arguments) {
  arguments.add("SOURCE", "", options.path, kSourceHelp);
  arguments.addCommand(options.command);
  declareSteppingFlags(arguments, options);
}

llvm::Error SourceArguments::checkOneSource() const {
  if (!options.path.empty() && !options.command.empty())
    return makeError("give either '{0}' or a compiler after '--', not both", options.path);
  if (!options.command.empty() &&
      (options.pipeline || !options.devices.empty() || options.timeout > 0 ||
       options.memoryLimit > 0 || !options.passPlugins.empty() || !options.dialectPlugins.empty()))
    return makeError("--pipeline, --device, --timeout, --memory-limit and plugins apply to a "
                     "module; give '{0}' its own flags after '--'",
                     options.command.front());
  return llvm::Error::success();
}

llvm::Expected<std::shared_ptr<const TraceView>> SourceArguments::readAll() const {
  return WatchedSession(options).read({"last"});
}

llvm::Expected<ChosenStep> SourceArguments::readUpTo(llvm::StringRef step,
                                                     llvm::StringRef other) const {
  auto trace = WatchedSession(options).read({step, other});
  if (!trace)
    return trace.takeError();
  auto index = (*trace)->findStep(step);
  const Step *failure = (*trace)->failure();
  if (failure && (!index || failure->index == *index))
    printMessages(*failure, llvm::errs());
  if (!index)
    return index.takeError();
  printNotes((*trace)->steps[*index], llvm::errs());
  return ChosenStep{*trace, (*trace)->steps[*index]};
}

} // namespace passlens
