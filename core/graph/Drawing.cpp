#include "core/graph/Drawing.h"

#include "core/devices/Lookup.h"
#include "core/graph/Calls.h"
#include "core/graph/Dataflow.h"
#include "core/graph/Work.h"
#include "core/support/Errors.h"
#include "core/support/Limits.h"

#include "llvm/ADT/StringMap.h"

namespace passlens::graph {
namespace {

using ir::kNone;

/// Colours each row by its op, and each node whose ops all agree.
void colourByDevice(Graph &graph, const devices::Report &report) {
  llvm::StringMap<uint32_t> indices;
  for (auto [index, device] : llvm::enumerate(graph.devices))
    indices[device] = index;
  auto deviceAt = [&](uint32_t line) {
    const devices::Placement *placement = devices::placementAt(report, line);
    return placement && indices.contains(placement->device) ? indices[placement->device] : kNone;
  };
  for (Node &node : graph.nodes) {
    for (TextLine &row : node.lines)
      row.device = deviceAt(row.line);
    auto found = llvm::to_vector(llvm::map_range(node.sourceLines, deviceAt));
    llvm::erase(found, kNone);
    if (node.device == kNone && !found.empty() && llvm::all_equal(found))
      node.device = found.front();
  }
}

} // namespace

size_t bestFunction(const ir::Document &document, llvm::ArrayRef<Drawable> functions, Kind kind) {
  if (kind == Kind::ControlFlow)
    return 0;
  ir::SymbolTable symbols(document);
  // What the user calls comes before its helpers and kernels.
  auto rank = [&](const Drawable &function) {
    const ir::Op &op = document.ops[function.op];
    bool isHost = executableAround(document, function.op) == kNone;
    size_t work = isHost ? findWork(document, symbols, function.op).size() : 0;
    bool isPublic =
        !op.symbol.empty() && !document.text(op.text).split('@').first.contains(" private ");
    return std::tuple(isHost, isPublic && work > 1, work, isPublic);
  };
  auto ranks = llvm::to_vector(llvm::map_range(functions, rank));
  return llvm::max_element(ranks) - ranks.begin();
}

Graph draw(const ir::Document &document, const devices::Report &report, ir::OpId op,
           const DrawingOptions &options) {
  Graph graph = options.kind == Kind::ControlFlow ? controlFlowGraph(document, op, options)
                : options.kind == Kind::Dataflow  ? dataflowGraph(document, op, report)
                                                  : callGraph(document, op);
  graph.devices = deviceNames(report);
  colourByDevice(graph, report);
  if (options.kind == Kind::Dataflow)
    assignLanes(graph);
  if (options.kind == Kind::ControlFlow && options.run)
    markPathTaken(graph, document, *options.run);
  return graph;
}

Graph drawIfPresent(const ir::Document &document, llvm::StringRef path,
                    const DrawingOptions &options) {
  std::optional<ir::OpId> op =
      path.empty() ? kNone : llvm::expectedToOptional(findDrawable(document, path));
  return op ? draw(document, devices::analyze(document), *op, options) : Graph();
}

llvm::Error checkSize(const Graph &graph) {
  if (graph.nodes.size() <= limits::kGraphNodes && graph.edges.size() <= limits::kGraphEdges)
    return llvm::Error::success();
  return makeError("the graph has {0} nodes and {1} edges, which is over the limit of {2} and {3}; "
                   "draw a smaller function or region, or an earlier step",
                   graph.nodes.size(), graph.edges.size(), limits::kGraphNodes,
                   limits::kGraphEdges);
}

uint32_t nodeAtLine(const Graph &graph, uint32_t line) {
  auto found = llvm::find_if(
      graph.nodes, [&](const Node &node) { return llvm::binary_search(node.sourceLines, line); });
  if (found == graph.nodes.end())
    found = llvm::find_if(graph.nodes, [&](const Node &node) { return node.line == line; });
  return found == graph.nodes.end() ? kNone : found - graph.nodes.begin();
}

} // namespace passlens::graph
