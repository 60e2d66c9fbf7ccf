#include "views/model/Graphs.h"

#include "core/graph/Changes.h"
#include "core/trace/Reading.h"
#include "views/DeviceColor.h"
#include "views/model/RunState.h"

namespace passlens::views {
namespace {

/// Lines are cut shorter where boxes stand side by side, so that these fit on a small screen.
constexpr uint32_t kWideColumns = 88, kNarrowColumns = 46;
constexpr float kWideGraph = 900;

graph::DrawingOptions optionsFor(const GraphRequest &request) {
  graph::DrawingOptions options;
  options.kind = request.choice.kind;
  options.toggled = request.choice.toggled;
  if (request.run) {
    options.run = {request.run->report.function};
    for (const runtime::DeviceInfo &device : request.run->report.devices)
      options.run->devices.push_back({device.kind, device.globals});
  }
  return options;
}

ir::OpId chooseFunction(const ir::Document &document, const GraphChoice &choice,
                        FunctionGraph &result) {
  if (choice.kind == graph::Kind::Calls)
    return ir::kNone;
  auto chosen = llvm::find_if(result.functions, [&](const graph::Drawable &function) {
    return function.symbol == choice.symbol;
  });
  if (chosen == result.functions.end())
    chosen =
        result.functions.begin() + graph::bestFunction(document, result.functions, choice.kind);
  result.symbol = chosen->symbol;
  return chosen->op;
}

/// `changes` is what the step changed, if it did.
llvm::Error keepStill(FunctionGraph &result, const GraphRequest &request,
                      const std::optional<diff::Diff> &changes) {
  const Step &from = *request.earlier->printer, &to = *request.printer;
  std::optional<diff::Diff> bridge;
  bool forwards = from.index < to.index;
  if (&from != &to && &from != request.before.get())
    if (llvm::Error error = diffSteps(forwards ? from : to, forwards ? to : from).moveInto(bridge))
      return error;
  auto toEarlier = [&](uint32_t line) {
    return &from == &to
               ? line
               : (bridge ? bridge : changes)
                     ->partnerLine(forwards ? diff::Side::After : diff::Side::Before, line);
  };
  graph::layOutNear(result.graph, request.earlier->graph, toEarlier, kGraphMetrics);
  return llvm::Error::success();
}

} // namespace

llvm::Expected<FunctionGraph> drawGraph(const ir::Document &document, const GraphRequest &request) {
  FunctionGraph result{.kind = request.choice.kind,
                       .tidyings = request.choice.tidyings,
                       .functions = graph::drawableSymbols(document),
                       .printer = request.printer};
  if (result.functions.empty())
    return result;
  ir::OpId function = chooseFunction(document, request.choice, result);
  bool continues = request.earlier && request.earlier->showsSameAs(result);
  devices::Report report = devices::analyze(document);

  graph::DrawingOptions options = optionsFor(request);
  bool keepsColumns = continues && request.earlier->graph.nodes.size() > 1;
  options.maxColumns = keepsColumns ? request.earlier->maxColumns : kWideColumns;
  result.graph = graph::draw(document, report, function, options);
  if (llvm::Error error = graph::checkSize(result.graph))
    return error;
  if (!keepsColumns && result.kind == graph::Kind::ControlFlow) {
    graph::layOut(result.graph, kGraphMetrics);
    if (result.graph.width > kWideGraph) {
      options.maxColumns = kNarrowColumns;
      result.graph = graph::draw(document, report, function, options);
    }
  }
  result.maxColumns = options.maxColumns;
  for (const std::string &device : result.graph.devices)
    result.deviceColors.push_back(deviceColor(report, device));

  std::optional<diff::Diff> changes;
  if (request.before) {
    auto before = readDocument(*request.before);
    if (!before)
      return before.takeError();
    if (llvm::Error error = diffSteps(*request.before, *request.printer).moveInto(changes))
      return error;
    graph::markChanges(result.graph, graph::drawIfPresent(**before, result.symbol, options),
                       *changes);
  }
  if (!continues)
    graph::layOut(result.graph, kGraphMetrics);
  else if (llvm::Error error = keepStill(result, request, changes))
    return error;
  return result;
}

} // namespace passlens::views
