#include "core/graph/PathTaken.h"

#include "core/devices/ValueFlow.h"
#include "core/graph/Conditions.h"
#include "core/graph/Structure.h"
#include "core/graph/Work.h"
#include "core/ir/OpText.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/SetVector.h"

#include <set>

namespace passlens::graph {
namespace {

using devices::ValueFlow;
using ir::kNone;
using ir::OpId;

constexpr llvm::StringRef kHostId = "local";

/// The ops of the function that ran, of the initializers, and of all that they name.
std::vector<OpId> findReachedOps(const ir::Document &document, const ir::SymbolTable &symbols,
                                 const Run &run) {
  llvm::SetVector<OpId> functions;
  for (const ir::OutlineEntry &entry : symbols.outline())
    if (isFunction(document, entry.op) && executableAround(document, entry.op) == kNone &&
        (run.function.empty() || ir::decodeString("\"" + entry.name + "\"") == run.function ||
         llvm::StringRef(entry.name).contains("initializer")))
      functions.insert(entry.op);
  std::vector<OpId> ops;
  for (size_t done = 0; done < functions.size(); ++done) {
    for (OpId op = functions[done] + 1; op < document.ops[functions[done]].subtreeEnd; ++op) {
      ops.push_back(op);
      OpId callee = symbols.lookUp(ir::OpText(document, op).firstSymbol(), op);
      if (callee != kNone && isFunction(document, callee))
        functions.insert(callee);
    }
  }
  llvm::sort(ops);
  return ops;
}

class Walker {
public:
  Walker(Graph &graph, const ir::Document &document, const Run &run)
      : graph(graph), document(document), symbols(document),
        reached(findReachedOps(document, symbols, run)), flow(document, reached),
        outgoing(graph.nodes.size()) {
    for (auto [from, to] : flow.forwards)
      sources[to].push_back(from);
    for (auto [index, edge] : llvm::enumerate(graph.edges))
      outgoing[edge.from].push_back(index);
    for (const Run::Device &device : run.devices)
      for (const std::string &name : device.globals)
        for (OpId global : symbols.find(name))
          ids[global] = device.kind == "cpu" ? kHostId : llvm::StringRef(device.kind);
    // The runtime's first device is the CPU.
    for (OpId op : reached) {
      bool gets = document.ops[op].name == "hal.device.get" ||
                  ir::OpText(document, op).firstSymbol().starts_with("@hal.device.get");
      auto operands = ir::operandsOf(document, op);
      if (gets && !operands.empty() && ir::constantOf(document, operands.front()) == 0)
        for (ValueFlow::Point result : flow.results(op))
          ids[result] = kHostId;
    }
  }

  void run() {
    std::vector<bool> followed(graph.edges.size());
    visit({0, kNone, ""});
    while (!pending.empty()) {
      Visit at = pending.back();
      pending.pop_back();
      std::vector<std::pair<Visit, uint32_t>> choices = decide(at);
      for (uint32_t index : outgoing[at.node]) {
        Edge &edge = graph.edges[index];
        if (choices.empty() || edge.choice.op == kNone) {
          followed[index] = true;
          visit({edge.to, at.device, at.id});
          continue;
        }
        for (auto [state, choice] : choices) {
          if (choice != edge.choice.index)
            continue;
          followed[index] = true;
          edge.outcome = graph.nodes[edge.to].outcome = Outcome::Taken;
          visit({edge.to, state.device, state.id});
        }
      }
    }
    if (llvm::any_of(graph.edges, [](const Edge &edge) { return edge.outcome == Outcome::Taken; }))
      finish(followed);
  }

private:
  /// A node, reached while the value `device` was a device with this id.
  struct Visit {
    uint32_t node;
    ValueFlow::Point device;
    llvm::StringRef id;

    bool operator<(const Visit &other) const {
      return std::tie(node, device, id) < std::tie(other.node, other.device, other.id);
    }
  };

  void visit(Visit next) {
    if (seen.insert(next).second)
      pending.push_back(next);
  }

  /// Empty unless all that can flow into the value is known.
  llvm::SmallSetVector<llvm::StringRef, 2> idsOf(ValueFlow::Point device) const {
    llvm::SmallSetVector<llvm::StringRef, 2> found;
    llvm::SetVector<ValueFlow::Point> values;
    values.insert(device);
    for (size_t done = 0; done < values.size(); ++done) {
      if (auto id = ids.find(values[done]); id != ids.end())
        found.insert(id->second);
      else if (auto from = sources.find(values[done]); from != sources.end())
        values.insert_range(from->second);
      else
        return {};
    }
    return found;
  }

  /// The ways out of a node, each with the device that takes it. Empty if the run does not tell.
  std::vector<std::pair<Visit, uint32_t>> decide(const Visit &at) {
    OpId op = kNone;
    for (uint32_t edge : outgoing[at.node])
      op = std::min(op, graph.edges[edge].choice.op);
    if (op == kNone || !llvm::binary_search(reached, op))
      return {};
    if (at.device != kNone && isAlwaysTaken(document, op))
      return {{at, 0}};
    OpId test = deviceTestOf(document, symbols, op);
    ValueFlow::Points operands = test == kNone ? ValueFlow::Points() : flow.operands(test);
    if (operands.empty() || operands.front() == kNone)
      return {};
    std::vector<std::pair<Visit, uint32_t>> choices;
    for (llvm::StringRef id : idsOf(operands.front())) {
      if (operands.front() == at.device && id != at.id)
        continue;
      std::optional<uint32_t> choice = choiceFor(document, symbols, op, id);
      if (!choice)
        return {};
      choices.push_back({{at.node, operands.front(), id}, *choice});
    }
    return choices;
  }

  /// Rules out what was never reached, and carries the path on where it has only one way to go.
  void finish(const std::vector<bool> &followed) {
    std::vector<uint32_t> onPath{0};
    for (auto [index, node] : llvm::enumerate(graph.nodes)) {
      auto first = seen.lower_bound({static_cast<uint32_t>(index), 0, ""});
      if (first == seen.end() || first->node != index)
        node.outcome = Outcome::Skipped;
      else if (node.outcome == Outcome::Taken)
        onPath.push_back(index);
    }
    for (auto [index, edge] : llvm::enumerate(graph.edges))
      if (!followed[index])
        edge.outcome = Outcome::Skipped;
    graph.nodes.front().outcome = Outcome::Taken;
    for (size_t done = 0; done < onPath.size(); ++done) {
      for (uint32_t index : outgoing[onPath[done]]) {
        Edge &edge = graph.edges[index];
        if (!edge.label.empty() && edge.kind != EdgeKind::Call)
          continue;
        edge.outcome = Outcome::Taken;
        if (std::exchange(graph.nodes[edge.to].outcome, Outcome::Taken) != Outcome::Taken)
          onPath.push_back(edge.to);
      }
    }
  }

  Graph &graph;
  const ir::Document &document;
  ir::SymbolTable symbols;
  std::vector<OpId> reached;
  ValueFlow flow;
  /// By node.
  std::vector<llvm::SmallVector<uint32_t, 2>> outgoing;
  llvm::DenseMap<ValueFlow::Point, ValueFlow::Points> sources;
  /// Of the devices that globals and results held.
  llvm::DenseMap<ValueFlow::Point, llvm::StringRef> ids;
  std::set<Visit> seen;
  std::vector<Visit> pending;
};

} // namespace

void markPathTaken(Graph &graph, const ir::Document &document, const Run &run) {
  Walker(graph, document, run).run();
}

} // namespace passlens::graph
