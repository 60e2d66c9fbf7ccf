#include "app/cli/Command.h"
#include "app/cli/SourceArguments.h"
#include "core/graph/Changes.h"
#include "core/graph/Drawing.h"
#include "core/graph/Output.h"
#include "core/ir/SymbolTable.h"
#include "core/sources/SourceFiles.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/trace/Reading.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

llvm::Expected<graph::Run> readRun(const std::string &path) {
  auto text = readFile(path);
  if (!text)
    return text.takeError();
  try {
    nlohmann::json report = nlohmann::json::parse(*text);
    graph::Run run{report.at("function").get<std::string>()};
    for (const nlohmann::json &device : report.at("devices"))
      run.devices.push_back({device.at("kind").get<std::string>(),
                             device.at("globals").get<std::vector<std::string>>()});
    return run;
  } catch (const nlohmann::json::exception &) {
    return makeError("'{0}' is not the report of a run; make one with 'passlens run --json'", path);
  }
}

class GraphCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    declareStepFlag(arguments, step);
    arguments.add("--symbol", "S", symbol, "The function; by default the one with most to show");
    arguments.add("--line", "N", line, "Instead, the innermost op with regions around this line");
    arguments.addChoice("--kind", {"cfg", "dataflow", "calls"}, kind, "What to draw");
    arguments.add("--from", "N", from, "Mark what changed since this step, and keep its layout");
    arguments.add("--ran", "FILE", ran, "Mark the path of the run that 'run --json' reported");
    arguments.addChoice("--format", {"json", "svg", "dot"}, format, "What to write");
    arguments.addFlag("--json", json, "The same as --format json");
    arguments.add("-o,--output", "FILE", output, "Where to write it");
  }

  llvm::Expected<int> run() override {
    if (line > 0 && (!symbol.empty() || from))
      return makeError("--line cannot be used with --symbol or --from");
    options.kind = kind == "cfg"     ? graph::Kind::ControlFlow
                   : kind == "calls" ? graph::Kind::Calls
                                     : graph::Kind::Dataflow;
    std::vector<std::string> inputs = filesRead(source.options);
    if (ran) {
      inputs.push_back(*ran);
      if (llvm::Error error = readRun(*ran).moveInto(options.run))
        return error;
    }
    auto chosen = source.readUpTo(step, from.value_or("0"));
    if (!chosen)
      return chosen.takeError();
    auto document = readDocument(*chosen->step);
    if (!document)
      return document.takeError();
    auto subject = findSubject(**document);
    if (!subject)
      return subject.takeError();
    graph::Graph drawing = graph::draw(**document, devices::analyze(**document), *subject, options);
    if (llvm::Error error = graph::checkSize(drawing))
      return error;
    if (!from)
      graph::layOut(drawing);
    else if (llvm::Error error = compare(drawing, pathOf(**document, *subject), *chosen))
      return error;
    if (llvm::Error error = writeFile(output, inputs, [&](llvm::raw_ostream &out) {
          out << graph::render(drawing, json ? "json" : format);
          return llvm::Error::success();
        }))
      return error;
    return exitSuccess;
  }

  llvm::Expected<ir::OpId> findSubject(const ir::Document &document) const {
    if (line > 0)
      return graph::findRegionOwner(document, line - 1);
    if (symbol.empty() && options.kind == graph::Kind::Calls)
      return ir::kNone;
    std::vector<graph::Drawable> functions = graph::drawableSymbols(document);
    if (symbol.empty() && !functions.empty())
      return functions[graph::bestFunction(document, functions, options.kind)].op;
    return graph::findDrawable(document, symbol);
  }

  static std::string pathOf(const ir::Document &document, ir::OpId op) {
    ir::SymbolTable symbols(document);
    return op == ir::kNone ? "" : symbols.pathOf(*symbols.entryAround(op));
  }

  llvm::Error compare(graph::Graph &drawing, llvm::StringRef path, const ChosenStep &chosen) const {
    auto index = chosen.trace->findStep(*from);
    if (!index)
      return index.takeError();
    auto changes = diffSteps(*chosen.trace->steps[*index], *chosen.step, Unchanged::Read);
    if (!changes)
      return changes.takeError();
    graph::Graph before =
        graph::drawIfPresent(changes->document(diff::Side::Before), path, options);
    graph::layOut(before);
    graph::markChanges(drawing, before, *changes);
    graph::layOutNear(drawing, before,
                      [&](uint32_t each) { return changes->partnerLine(diff::Side::After, each); });
    return llvm::Error::success();
  }

  SourceArguments source;
  std::string step, symbol, kind = "cfg", format = "json", output = "-";
  std::optional<std::string> from, ran;
  unsigned line = 0;
  bool json = false;
  graph::DrawingOptions options;
};

} // namespace

std::unique_ptr<Command> makeGraphCommand() { return std::make_unique<GraphCommand>(); }

} // namespace passlens
