#include "app/cli/Command.h"
#include "app/cli/SourceArguments.h"
#include "core/graph/ControlFlow.h"
#include "core/graph/Output.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/trace/Reading.h"
#include "core/worker/Json.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

class GraphCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    declareStepFlag(arguments, step);
    arguments.add("--symbol", "S", symbol, "The function; by default the one with most to show");
    arguments.addChoice("--kind", {"cfg"}, kind, "What to draw");
    arguments.addChoice("--format", {"json", "svg", "dot"}, format, "What to write");
    arguments.addFlag("--json", json, "The same as --format json");
    arguments.add("-o,--output", "FILE", output, "Where to write it");
  }

  llvm::Expected<int> run() override {
    auto chosen = source.readUpTo(step);
    if (!chosen)
      return chosen.takeError();
    auto document = readDocument(*chosen->step);
    if (!document)
      return document.takeError();
    auto function = graph::findDrawable(**document, symbol);
    if (!function)
      return function.takeError();
    graph::Graph drawing = graph::controlFlowGraph(**document, *function);
    graph::layOut(drawing);
    if (llvm::Error error = writeFile(output, source.options.path, [&](llvm::raw_ostream &out) {
          out << render(drawing);
          return llvm::Error::success();
        }))
      return error;
    return exitSuccess;
  }

  std::string render(const graph::Graph &drawing) const {
    if (json || format == "json")
      return dumpJson(graph::toJson(drawing), 2) + "\n";
    return format == "svg" ? graph::toSvg(drawing) : graph::toDot(drawing);
  }

  SourceArguments source;
  std::string step, symbol, kind = "cfg", format = "json", output = "-";
  bool json = false;
};

} // namespace

std::unique_ptr<Command> makeGraphCommand() { return std::make_unique<GraphCommand>(); }

} // namespace passlens
