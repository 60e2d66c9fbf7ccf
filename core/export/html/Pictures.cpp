#include "core/export/html/Pictures.h"

#include "core/devices/Output.h"
#include "core/devices/Palette.h"
#include "core/export/html/Code.h"
#include "core/graph/Changes.h"
#include "core/graph/Dataflow.h"
#include "core/graph/Output.h"

#include <nlohmann/json.hpp>

namespace passlens::html {
namespace {

using graph::Kind;
using nlohmann::json;

/// Those of the code font in page.css.
constexpr graph::Metrics kMetrics{.characterWidth = 8, .lineHeight = 19, .padding = 10};
constexpr uint32_t kColumns = 72;

bool fits(const graph::Graph &graph) {
  return graph.nodes.size() <= kMostNodesDrawn && graph.edges.size() <= kMostEdgesDrawn;
}

/// By name, the role in the themes.
json colourDevices(llvm::ArrayRef<std::string> names) {
  static constexpr devices::Palette<const char *> kRoles{"Cpu", "Moved", "Gpu", "Good", "Accent"};
  json roles = json::array();
  for (const std::string &name : names)
    roles.push_back({name, devices::colourOf(name, names, kRoles)});
  return roles;
}

/// Lines count from `top`, so that a function that only moves keeps its picture.
json describeGraph(const graph::Graph &graph, uint32_t top) {
  auto relative = [&](uint32_t line) {
    return line == ir::kNone ? json() : json(int64_t{line} - top);
  };
  json picture = graph::toJson(graph);
  for (auto [index, node] : llvm::enumerate(graph.nodes)) {
    json &shown = picture["nodes"][index];
    shown["title"] = colourLine(node.title);
    shown["line"] = relative(node.line);
    for (auto [row, line] : llvm::enumerate(node.lines))
      shown["text"][row] = {colourLine(line.text), relative(line.line),
                            line.device == ir::kNone ? json() : json(graph.devices[line.device])};
  }
  for (auto [index, edge] : llvm::enumerate(graph.edges))
    if (!edge.label.empty())
      picture["edges"][index]["labelAt"] = {edge.labelAt.x, edge.labelAt.y};
  picture["colours"] = colourDevices(graph.devices);
  return picture;
}

/// `function` is null for the whole module.
json addGraph(const Scene &scene, const std::optional<Change> &change, Kind kind,
              const graph::Drawable *function, Pool &pool) {
  graph::DrawingOptions options;
  options.kind = kind;
  options.maxColumns = kColumns;
  auto draw = [&](const Scene &of, const graph::Drawable *root) {
    return graph::draw(*of.document, of.report, root ? root->op : ir::kNone, options);
  };
  graph::Graph drawing = draw(scene, function);
  if (change && fits(drawing)) {
    auto earlier = llvm::find_if(change->before.functions, [&](const graph::Drawable &other) {
      return function && other.symbol == function->symbol;
    });
    graph::markChanges(drawing,
                       !function                                   ? draw(change->before, nullptr)
                       : earlier != change->before.functions.end() ? draw(change->before, &*earlier)
                                                                   : graph::Graph(),
                       change->diff);
  }
  uint32_t top = function ? scene.document->ops[function->op].firstLine : 0;
  json entry = {
      {"symbol", function ? function->symbol : ""}, {"top", top}, {"nodes", drawing.nodes.size()}};
  if (fits(drawing)) {
    graph::layOut(drawing, kMetrics);
    entry["picture"] = pool.add(describeGraph(drawing, top));
  }
  return entry;
}

/// The lines of the later text that changed, or below which something was removed.
std::vector<uint32_t> findChangedLines(const diff::Diff &diff) {
  std::vector<uint32_t> lines;
  uint32_t line = 0;
  for (const diff::Row &row : diff.rows()) {
    line = row.after.line == ir::kNone ? line : row.after.line;
    if (row.changed())
      lines.push_back(line);
  }
  return lines;
}

/// The one most worth drawing, then those that the step changed, then the rest.
std::vector<const graph::Drawable *> rankFunctions(const Scene &scene, Kind kind,
                                                   llvm::ArrayRef<uint32_t> changedLines) {
  std::vector<const graph::Drawable *> ranked;
  ranked.reserve(scene.functions.size());
  for (const graph::Drawable &function : scene.functions)
    ranked.push_back(&function);
  auto best = ranked.begin() + graph::bestFunction(*scene.document, scene.functions, kind);
  std::rotate(ranked.begin(), best, best + 1);
  auto rank = [&](const graph::Drawable *function) {
    const ir::Op &op = scene.document->ops[function->op];
    const uint32_t *next = llvm::lower_bound(changedLines, op.firstLine);
    return std::pair(next == changedLines.end() || *next > op.lastLine, function);
  };
  std::ranges::sort(ranked.begin() + 1, ranked.end(), {}, rank);
  ranked.resize(
      std::min(ranked.size(), kind == Kind::Dataflow ? kMostDataflowsDrawn : kMostFunctionsDrawn));
  return ranked;
}

} // namespace

Scene::Scene(ir::DocumentPtr document)
    : document(std::move(document)), report(devices::analyze(*this->document)),
      functions(graph::drawableSymbols(*this->document)) {}

json addGraphs(const Scene &scene, const std::optional<Change> &change, Pool &pool) {
  json graphs = {{"functions", scene.functions.size()}};
  if (scene.functions.empty())
    return graphs;
  std::vector<uint32_t> changedLines;
  if (change)
    changedLines = findChangedLines(change->diff);
  for (auto [kind, key] :
       {std::pair(Kind::ControlFlow, "cfg"), std::pair(Kind::Dataflow, "dataflow")})
    for (const graph::Drawable *function : rankFunctions(scene, kind, changedLines))
      graphs[key].push_back(addGraph(scene, change, kind, function, pool));
  graphs["calls"].push_back(addGraph(scene, change, Kind::Calls, nullptr, pool));
  return graphs;
}

json describeDevices(const Scene &scene, const std::optional<Change> &change) {
  const devices::Report &report = scene.report;
  if (report.devices.empty())
    return {{"devices", json::array()}};
  json shown = devices::toJson(report);
  shown["colours"] = colourDevices(graph::deviceNames(report));
  shown["changes"] =
      change ? json(devices::describeChanges(change->before.report, report)) : json::array();
  for (auto [index, device] : llvm::enumerate(report.devices))
    for (auto [position, target] : llvm::enumerate(device.targets))
      shown["devices"][index]["targets"][position] = devices::describe(target);
  for (auto [index, placement] : llvm::enumerate(report.placements))
    if (placement.lacksDevice())
      shown["placements"][index]["lacksDevice"] = true;
  for (auto [index, transfer] : llvm::enumerate(report.transfers))
    shown["transfers"][index]["waste"] = devices::describeWaste(transfer);
  json &routes = shown["routes"] = json::array();
  for (const devices::Route &route : report.routes)
    routes.push_back({{"first", route.first},
                      {"count", route.count},
                      {"bytes", route.bytes},
                      {"unsized", route.unsized},
                      {"waste", devices::describeWaste(report, route)}});
  return shown;
}

} // namespace passlens::html
