#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "core/catalog/GenericDiff.h"
#include "core/diff/Output.h"
#include "core/export/MlirExport.h"
#include "core/ir/Tables.h"
#include "core/sources/Source.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/trace/Reading.h"

#include <nlohmann/json.hpp>

#include <future>

namespace passlens {
namespace {

/// A module as it is written, bytecode as it prints, and the last step of anything else.
llvm::Expected<std::string> readAsPrinted(SourceArguments source, const std::string &path) {
  source.options.path = path;
  auto content = readSource(path, /*wantsModule=*/true, {});
  if (!content)
    return content.takeError();
  auto *module = std::get_if<ModuleSource>(&*content);
  if (module && !module->isBytecode())
    return std::move(module->content);
  if (!llvm::sys::fs::is_regular_file(path) && !llvm::sys::fs::is_directory(path))
    return makeError("only MLIR text can be compared from a pipe; save '{0}' as a file", path);
  auto chosen = source.readUpTo(module ? "0" : "last");
  if (!chosen)
    return chosen.takeError();
  if (module && chosen->step->status != StepStatus::Ok)
    return makeError("cannot read the bytecode in '{0}'", path);
  return chosen->step->text(Literals::Full);
}

bool isLarge(llvm::StringRef path) {
  uint64_t bytes = 0;
  return !llvm::sys::fs::file_size(path, bytes) && bytes > 256 << 10;
}

class DiffCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    arguments.add("OTHER", "", other,
                  "Compare SOURCE with this as they are printed, running no pass");
    arguments.add("--step", "N", step, "The step whose change to show: an index, 'last' or a pass");
    arguments.add("--from", "N", from, "Compare with this step, not with the one before");
    arguments.add("--symbol", "S", symbol, "Show only the changes in this symbol");
    arguments.add("-U,--context", "LINES", context, "Unchanged lines around each change");
    arguments.addFlag("--locations", matching.compareLocations,
                      "Count another loc(...) as a change");
    arguments.addFlag("--raw", raw, "Print the plain line diff, which 'patch' accepts");
    arguments.addFlag("--json", json, "Print JSON");
  }

  llvm::Expected<int> run() override {
    if (raw && (json || symbol))
      return makeError("--raw gives a patch of the whole text; leave out --json and --symbol");
    if (llvm::Error error = other ? compareFiles() : compareSteps())
      return error;
    return exitSuccess;
  }

  llvm::Error compareFiles() {
    if (step || from || source.options.pipeline)
      return makeError("two sources are compared as they are printed; leave out --step, --from and "
                       "--pipeline, or give one source");
    if (source.options.path == "-" && other == "-")
      return makeError("standard input can be only one of the two sources");
    std::string before, after;
    if (isLarge(source.options.path) || isLarge(*other))
      ir::keepHeapInHugePages();
    auto readFirst =
        std::async([&] { return readAsPrinted(source, source.options.path).moveInto(before); });
    llvm::Error second = readAsPrinted(source, *other).moveInto(after);
    if (llvm::Error error = llvm::joinErrors(readFirst.get(), std::move(second)))
      return error;
    if (raw)
      return printRaw(before, after, source.options.path, *other);
    return print(
        diff::Diff(diff::UnitText{std::move(before)}, diff::UnitText{std::move(after)}, matching));
  }

  llvm::Error compareSteps() {
    if (!step && !from)
      return makeError("say what to compare: --step N for one step's change, --from 0 for all of "
                       "them, or a second source");
    auto last = source.readUpTo(step.value_or("last"), from.value_or("0"));
    if (!last)
      return last.takeError();
    const Step &after = *last->step;
    auto first = from ? last->trace->findStep(*from) : after.index - (after.index > 0);
    if (!first)
      return first.takeError();
    const Step &before = *last->trace->steps[*first];
    if (!raw) {
      if (constexpr size_t kManyLines = 5000; after.lineCount > kManyLines)
        ir::keepHeapInHugePages();
      if (auto generic = catalog::diffInGenericForm(before, after, source.options)) {
        llvm::errs()
            << "note: step " << (after.status == StepStatus::Failed ? after : before).index
            << " does not verify, so both sides are in generic form, with lines of their own\n";
        return print(std::move(*generic));
      }
      // A symbol can lie inside a unit that did not change.
      auto change = diffSteps(before, after, symbol ? Unchanged::Read : Unchanged::Skip, matching);
      return change ? print(std::move(*change)) : change.takeError();
    }
    std::string beforeText, afterText;
    if (llvm::Error error = before.text(Literals::Full).moveInto(beforeText))
      return error;
    if (llvm::Error error = after.text(Literals::Full).moveInto(afterText))
      return error;
    return printRaw(beforeText, afterText, exportName(before), exportName(after));
  }

  llvm::Error printRaw(llvm::StringRef before, llvm::StringRef after, llvm::StringRef beforeName,
                       llvm::StringRef afterName) const {
    return writeFile("-", {}, [&](llvm::raw_ostream &out) {
      out << diff::rawDiff(before, after, beforeName, afterName, context);
      return llvm::Error::success();
    });
  }

  llvm::Error print(diff::Diff change) const {
    if (symbol)
      if (llvm::Error error = change.restrictToSymbol(*symbol))
        return error;
    // By default a terminal gets one write for each piece of a line.
    llvm::outs().SetBufferSize(size_t{128} << 10);
    if (json)
      printJson(diff::toJson(change, context));
    else
      diff::print(change, llvm::outs(), {.colour = wantsColour(), .context = context});
    return llvm::Error::success();
  }

  SourceArguments source;
  std::optional<std::string> other, step, from, symbol;
  diff::MatchOptions matching;
  unsigned context = 3;
  bool raw = false, json = false;
};

} // namespace

std::unique_ptr<Command> makeDiffCommand() { return std::make_unique<DiffCommand>(); }

} // namespace passlens
