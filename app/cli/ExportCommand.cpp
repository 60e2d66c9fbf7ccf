#include "app/cli/Command.h"
#include "app/cli/Origin.h"
#include "app/cli/SourceArguments.h"
#include "app/cli/StatusLine.h"
#include "core/export/Export.h"
#include "core/notes/Notes.h"
#include "core/sources/SourceFiles.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/support/Text.h"

#include "llvm/ADT/ScopeExit.h"

namespace passlens {
namespace {

class ExportCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    arguments.addChoice("--format", {"mlir", "patch", "json", "markdown", "html", "repro"}, format,
                        "What to write");
    arguments.add("--step", "N", step, "Export this step alone, or with --from up to this one");
    arguments.add("--from", "N", from,
                  "The first step to export; a patch or Markdown has the changes since it");
    arguments.addFlag("--no-notes", omitsNotes, "Leave out your notes and bookmarks");
    arguments.addRequired("-o,--output", "PATH", output,
                          "A file or '-'; a folder for the MLIR of several steps, or for a patch "
                          "of each");
  }

  llvm::Expected<int> run() override {
    if (format == "repro" && from)
      return makeError("a reproducer is of one pass; leave out --from");
    if (format == "repro")
      return exportReproducer(source.options, step, output);
    Extract extract{.inputs = filesRead(source.options)};
    if (llvm::Error error = checkNotAnInput(output, extract.inputs))
      return error;
    if (llvm::Error error = chooseSteps(extract))
      return error;
    if (!omitsNotes)
      extract.notes = placeNotes(extract.trace->steps, extract.trace->info->notes);
    extract.onRemark = [](const std::string &text) {
      showStatus("");
      llvm::errs() << "passlens: note: " << terminalSafe(text) << '\n';
    };
    if (output != "-")
      extract.onProgress = [](const Step &, double share) {
        showStatus(llvm::formatv("Exported {0:P0}", share));
        return true;
      };
    llvm::scope_exit clearStatus([] { showStatus(""); });
    if (llvm::Error error = exportSteps(extract, chooseFormat(), output))
      return error;
    return exitSuccess;
  }

  bool wantsOneModule() const {
    return format == "mlir" && !from && (step || output == "-" || output.ends_with(".mlir"));
  }

  llvm::Error chooseSteps(Extract &extract) const {
    auto last = source.readUpTo(step.value_or("last"), from.value_or("0"));
    if (!last)
      return last.takeError();
    extract.trace = last->trace;
    extract.last = last->step->index;
    extract.first = step || wantsOneModule() ? extract.last : 0;
    if (from)
      if (llvm::Error error = last->trace->findStep(*from).moveInto(extract.first))
        return error;
    if (extract.first > extract.last)
      return makeError("--from {0} comes after --step {1}; swap them", *from, extract.last);
    return llvm::Error::success();
  }

  ExportFormat chooseFormat() const {
    bool isFolder = output.ends_with('/') || llvm::sys::fs::is_directory(output);
    if (format == "mlir")
      return wantsOneModule() && !isFolder ? ExportFormat::Module : ExportFormat::Modules;
    if (format == "patch")
      return isFolder ? ExportFormat::Patches : ExportFormat::Patch;
    return format == "json"   ? ExportFormat::Json
           : format == "html" ? ExportFormat::Html
                              : ExportFormat::Markdown;
  }

  SourceArguments source;
  std::string format, output;
  std::optional<std::string> step, from;
  bool omitsNotes = false;
};

} // namespace

std::unique_ptr<Command> makeExportCommand() { return std::make_unique<ExportCommand>(); }

} // namespace passlens
