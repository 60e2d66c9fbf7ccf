#include "app/cli/Command.h"
#include "app/cli/SourceArguments.h"
#include "core/export/JsonExport.h"
#include "core/export/MlirExport.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"

namespace passlens {
namespace {

class ExportCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    arguments.addChoice("--format", {"mlir", "json"}, format, "What to write");
    arguments.add("--step", "N", step, "Export this step alone, or with --from up to this one");
    arguments.add("--from", "N", from, "The first step to export");
    arguments.addRequired("-o,--output", "PATH", output,
                          "A file or '-'; for the MLIR of several steps, a folder");
  }

  llvm::Expected<int> run() override {
    if (llvm::Error error = checkNotAnInput(output, source.options.path))
      return error;
    auto last = source.readUpTo(step.value_or("last"), from.value_or("0"));
    if (!last)
      return last.takeError();
    auto first = findFirst(*last);
    if (!first)
      return first.takeError();
    StepRange steps = StepRange(last->trace->steps).slice(*first, last->step->index + 1 - *first);
    if (llvm::Error error = write(*last->trace, steps))
      return error;
    return exitSuccess;
  }

  bool writesOneModule() const {
    return format == "mlir" && !from && (step || output == "-" || output.ends_with(".mlir"));
  }

  llvm::Expected<size_t> findFirst(const ChosenStep &last) const {
    if (!from)
      return step || writesOneModule() ? last.step->index : 0;
    auto first = last.trace->findStep(*from);
    if (first && *first > last.step->index)
      return makeError("--from {0} comes after --step {1}; swap them", *from, last.step->index);
    return first;
  }

  llvm::Error write(const TraceView &trace, StepRange steps) const {
    const std::string &input = source.options.path;
    if (format == "json")
      return writeFile(output, input,
                       [&](llvm::raw_ostream &out) { return exportJson(trace, steps, out); });
    if (writesOneModule() && !llvm::sys::fs::is_directory(output))
      return writeFile(output, input,
                       [&](llvm::raw_ostream &out) { return steps.back()->print(out); });
    return exportFolder(steps, output, input);
  }

  SourceArguments source;
  std::string format, output;
  std::optional<std::string> step, from;
};

} // namespace

std::unique_ptr<Command> makeExportCommand() { return std::make_unique<ExportCommand>(); }

} // namespace passlens
