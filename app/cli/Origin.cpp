#include "app/cli/Origin.h"

#include "app/cli/Reports.h"
#include "app/cli/WatchedSession.h"
#include "core/reduce/Confirmation.h"
#include "core/sources/Source.h"
#include "core/sources/SourceFiles.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/support/Text.h"

#include "llvm/Support/FileSystem.h"

namespace passlens {

llvm::Expected<reduce::Origin> readOrigin(const SourceOptions &options, llvm::StringRef step) {
  WatchedSession watched(options);
  auto trace = watched.read(step);
  if (!trace)
    return trace.takeError();
  return reduce::Origin{*trace, options, watched.session.view().hasOwnPasses};
}

llvm::Expected<reduce::Origin> readOriginToRun(const SourceOptions &options, llvm::StringRef step) {
  // With a pipeline of the user's, it is the lowering that declares the devices.
  SourceOptions stepping = options;
  if (stepping.pipeline)
    stepping.devices.clear();
  auto origin = readOrigin(stepping, step);
  if (origin)
    origin->flags = options;
  return origin;
}

llvm::Expected<runtime::CompiledProgram> buildModule(const std::string &path,
                                                     const runtime::BuildOptions &options) {
  // Only the compiler's own reading of a file names it in diagnostics.
  auto input = llvm::sys::fs::is_regular_file(path)
                   ? llvm::expectedToOptional(logs::Input::open(path, {}))
                   : std::nullopt;
  if (!input || !(*input)->isCompressed())
    return runtime::CompiledProgram::build(path, options);
  auto source = readSource(path, /*wantsModule=*/true, {});
  if (!source)
    return source.takeError();
  if (const auto *module = std::get_if<ModuleSource>(&*source))
    return runtime::CompiledProgram::buildText(module->content, options);
  return makeError("'{0}' holds a run, and not a module; choose one of its steps with --step",
                   path);
}

llvm::Expected<size_t> chooseFailure(const TraceView &trace,
                                     const std::optional<std::string> &name) {
  const Step *failure = trace.failure();
  if (failure && failure->index == 0) {
    printMessages(*failure, llvm::errs());
    return makeError("the input is not a valid module, so no pass has run on it");
  }
  if (name)
    return trace.findStep(*name);
  if (failure)
    return failure->index;
  return makeFailure("no pass of '{0}' fails", trace.info->source);
}

llvm::Expected<int> exportReproducer(const SourceOptions &options,
                                     const std::optional<std::string> &step,
                                     const std::string &output) {
  if (llvm::Error error = checkNotAnInput(output, filesRead(options)))
    return error;
  auto origin = readOrigin(options, step.value_or("last"));
  if (!origin)
    return origin.takeError();
  if (!step && !origin->trace->failure())
    return makeError("no pass of '{0}' fails; choose one with --step", options.name());
  auto index = chooseFailure(*origin->trace, step);
  if (!index)
    return index.takeError();
  auto confirmation = reduce::exportReproducer(*origin, *index, output);
  if (!confirmation)
    return confirmation.takeError();
  StepRange steps = origin->trace->steps;
  printNotes(steps[*index - 1], llvm::errs());
  (output == "-" ? llvm::errs() : llvm::outs())
      << "Wrote the reproducer of " << nameStep(*steps[*index])
      << terminalSafe((output == "-" ? "" : " to '" + output + "'") + ".\n" + confirmation->str())
      << '\n';
  return confirmation->answer == reduce::Confirmation::Answer::Differs ? exitFailure : exitSuccess;
}

} // namespace passlens
