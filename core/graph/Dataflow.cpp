#include "core/graph/Dataflow.h"

#include "core/devices/ValueFlow.h"
#include "core/graph/Accesses.h"
#include "core/graph/Text.h"
#include "core/graph/Work.h"
#include "core/ir/OpText.h"
#include "core/ir/Syntax.h"
#include "core/support/Text.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Sequence.h"

namespace passlens::graph {
namespace {

using devices::ValueFlow;
using ir::kNone;
using ir::OpId;
using Value = ValueFlow::Point;

constexpr uint32_t kMaxColumns = 56;

struct Write {
  uint32_t node;
  ir::BlockId block;
  Range range;
};

/// A value that data starts from: an argument, an allocation, or the result of a node.
struct Origin {
  uint32_t node = kNone;
  std::vector<Write> writes;
};

class Builder {
public:
  Builder(const ir::Document &document, OpId function, const devices::Report &report)
      : document(document), function(function), report(report), symbols(document),
        flow(document, llvm::to_vector(llvm::seq(function + 1, document.ops[function].subtreeEnd))),
        work(findWork(document, symbols, function)) {}

  Graph run() {
    const ir::OutlineEntry *entry = symbols.entryAround(function);
    graph.name = terminalSafe(entry ? symbols.pathOf(*entry) : document.ops[function].name.str());
    addInputs();
    uint32_t first = graph.nodes.size();
    for (OpId op : work)
      addWork(op);
    followValues();
    for (auto [index, op] : llvm::enumerate(work))
      connectOperands(op, first + index);
    addOutputs();
    return std::move(graph);
  }

private:
  uint32_t addNode(std::string id, llvm::StringRef title, NodeKind kind, uint32_t line) {
    graph.nodes.push_back(
        {.id = std::move(id), .title = printable(title, kMaxColumns), .kind = kind, .line = line});
    return graph.nodes.size() - 1;
  }

  void addRow(llvm::StringRef text) {
    if (!text.empty())
      graph.nodes.back().lines.push_back({printable(text, kMaxColumns), graph.nodes.back().line});
  }

  void placeBoundary(bool isResult, uint32_t index) {
    for (const devices::Boundary &boundary : report.boundaries)
      if (boundary.line == document.ops[function].firstLine && boundary.isResult == isResult &&
          boundary.index == index)
        for (auto [number, device] : llvm::enumerate(deviceNames(report)))
          if (device == boundary.device)
            graph.nodes.back().device = number;
  }

  void addInputs() {
    ir::Chain<ir::Ref> refs = document.refsOf(function);
    auto isArgument = [&](ir::RefId ref) {
      return document.refs[ref].kind == ir::RefKind::ValueDefinition &&
             document.values[document.refs[ref].target].kind != ir::ValueKind::Result;
    };
    auto names = llvm::to_vector(llvm::make_filter_range(refs, isArgument));
    ir::RegionId body = document.ops[function].firstRegion;
    if (names.empty() && body != kNone && document.regions[body].firstBlock != kNone)
      llvm::copy_if(document.refsOfLabel(document.regions[body].firstBlock),
                    std::back_inserter(names), isArgument);
    for (auto [index, argument] : llvm::enumerate(flow.arguments(function))) {
      llvm::StringRef type =
          index < names.size() ? document.argumentType(document.refs[names[index]].target) : "";
      if (!mentionsData(type))
        continue;
      origins[argument].node = addNode("argument" + std::to_string(index),
                                       document.text(document.refs[names[index]].text),
                                       NodeKind::Input, document.ops[function].firstLine);
      addRow(type);
      placeBoundary(false, index);
    }
  }

  /// The last type in an op's text is nearly always that of its result.
  llvm::StringRef tensorTypeOf(OpId op) const {
    llvm::StringRef text = document.text(document.ownText(op).back());
    if (!text.contains("tensor<"))
      text = document.text(document.ownText(op).front());
    text = text.substr(text.rfind("tensor<"));
    return text.take_front(text.find('>') + 1);
  }

  void addWork(OpId id) {
    const ir::Op &op = document.ops[id];
    llvm::StringRef verb = verbOf(document, id);
    llvm::StringRef symbol = ir::OpText(document, id).callee();
    std::string name = "line" + std::to_string(op.firstLine + 1);
    if (!graph.nodes.empty() && graph.nodes.back().line == op.firstLine)
      name += "#" + std::to_string(graph.nodes.size());
    bool moves = verb == "transfer" || copies(verb);
    uint32_t node = addNode(name, symbol.empty() ? op.name : symbol,
                            moves ? NodeKind::Transfer : NodeKind::Dispatch, op.firstLine);
    llvm::append_range(graph.nodes[node].sourceLines,
                       llvm::seq_inclusive(op.firstLine, op.lastLine));
    auto transfer = llvm::partition_point(
        report.transfers, [&](const devices::Transfer &each) { return each.line < op.firstLine; });
    if (transfer != report.transfers.end() && transfer->line == op.firstLine) {
      addRow(devices::describeEnd(transfer->from, transfer->fromHost) + " → " +
             devices::describeEnd(transfer->to, transfer->toHost) +
             (transfer->bytes ? ", " + std::to_string(*transfer->bytes) + " bytes" : ""));
    } else if (std::optional<ir::Lexer> commands = ir::OpText(document, id).clause("commands")) {
      addRow(commands->spelling(commands->nextSignificant()));
    } else {
      addRow(tensorTypeOf(id));
    }
    for (Value result : flow.results(id))
      origins[result].node = node;
  }

  /// Finds which values can hold the data of which others.
  void followValues() {
    std::vector<std::pair<Value, Value>> steps = flow.forwards;
    const OpId *next = llvm::ArrayRef(work).begin();
    for (OpId id = function + 1; id < document.ops[function].subtreeEnd; ++id) {
      if (next != work.data() + work.size() && *next == id) {
        id = document.ops[*next++].subtreeEnd - 1;
        continue;
      }
      llvm::StringRef verb = verbOf(document, id);
      bool wraps = verb != ir::lastComponent(document.ops[id].name);
      if (isQuery(verb) || document.ops[id].firstRegion != kNone ||
          (devices::onlyForwards(document, id) && !wraps))
        continue;
      ValueFlow::Points operands = flow.operands(id), results = flow.results(id);
      if (allocates(verb) && !results.empty()) {
        origins.try_emplace(results.front());
        continue;
      }
      // An await gives each resource back in its place, after the timepoint.
      if (verb == "await" && operands.size() > results.size()) {
        for (auto [operand, result] : llvm::zip(llvm::drop_begin(operands), results))
          steps.emplace_back(operand, result);
        continue;
      }
      for (Value operand : operands)
        if (!results.empty() && verb != "dealloca")
          steps.emplace_back(operand, results.front());
    }
    llvm::DenseMap<Value, ValueFlow::Points> onward;
    for (auto [from, to] : steps)
      if (from != kNone && !origins.contains(to))
        onward[from].push_back(to);
    // Only what an origin reaches is kept, so that index arithmetic is never searched.
    auto pending = llvm::to_vector(llvm::make_first_range(origins));
    llvm::sort(pending);
    while (!pending.empty()) {
      Value from = pending.pop_back_val();
      for (Value to : onward.lookup(from)) {
        if (sources[to].empty())
          pending.push_back(to);
        sources[to].push_back(from);
      }
    }
  }

  ValueFlow::Points originsOf(Value value) const {
    ValueFlow::Points found, pending{value};
    llvm::SmallDenseSet<Value, 8> seen;
    while (value != kNone && !pending.empty()) {
      Value next = pending.pop_back_val();
      if (!seen.insert(next).second)
        continue;
      if (origins.contains(next))
        found.push_back(next);
      llvm::append_range(pending, sources.lookup(next));
    }
    return found;
  }

  void connect(uint32_t from, uint32_t to) {
    if (from != kNone && connected.insert({from, to}).second)
      graph.edges.push_back({from, to});
  }

  void read(const Origin &origin, Range range, uint32_t node) {
    // Parts that start at other values than this one are taken to be other parts.
    auto startsAlike = [&](const Write &write) {
      return range.start != kNone && write.range.start == range.start;
    };
    bool hasExact = llvm::any_of(origin.writes, startsAlike), covered = false;
    for (const Write &write : origin.writes) {
      if (hasExact ? startsAlike(write) : write.range.overlaps(range)) {
        connect(write.node, node);
        covered |= write.range.covers(range);
      }
    }
    if (!covered)
      connect(origin.node, node);
  }

  /// Commands run in order, so only the blocks of branches and loops may not all run.
  ir::BlockId conditionalBlockOf(OpId op) const {
    while (document.ops[op].parent != function &&
           document.ops[document.ops[op].parent].name.starts_with("stream."))
      op = document.ops[op].parent;
    return document.ops[op].block;
  }

  void connectOperands(OpId op, uint32_t node) {
    llvm::SmallVector<std::pair<Value, Range>> written;
    for (auto [operand, access] : llvm::zip(flow.operands(op), accessesOf(document, op))) {
      for (Value value : originsOf(operand)) {
        const Origin &origin = origins[value];
        auto [use, range] = access;
        // Where the text does not say, a buffer is filled by the first op that it is given to.
        if (use == Use::Unstated)
          use = origin.node == kNone && origin.writes.empty() ? Use::Write : Use::Read;
        if (use == Use::Update && origin.node != kNone && document.ops[op].name.starts_with("hal."))
          use = Use::Read;
        if (use != Use::Write)
          read(origin, range, node);
        if (use != Use::Read)
          written.emplace_back(value, range);
      }
    }
    for (OpId inner = op + 1; inner < document.ops[op].subtreeEnd; ++inner)
      for (Value captured : flow.operands(inner))
        for (Value value : originsOf(captured))
          read(origins[value], {}, node);
    ir::BlockId block = conditionalBlockOf(op);
    for (auto [value, range] : written) {
      llvm::erase_if(origins[value].writes, [&](const Write &write) {
        return write.block == block && range.covers(write.range);
      });
      origins[value].writes.push_back({node, block, range});
    }
  }

  void addOutputs() {
    llvm::DenseMap<size_t, uint32_t> outputs;
    for (OpId id = function + 1; id < document.ops[function].subtreeEnd; ++id) {
      const ir::Op &op = document.ops[id];
      if (op.parent != function || ir::lastComponent(op.name) != "return")
        continue;
      for (auto [index, operand] : llvm::enumerate(flow.operands(id))) {
        for (Value value : originsOf(operand)) {
          auto [output, isNew] = outputs.try_emplace(index, graph.nodes.size());
          if (isNew) {
            addNode("result" + std::to_string(index), "result " + std::to_string(index),
                    NodeKind::Output, op.firstLine);
            placeBoundary(true, index);
          }
          read(origins[value], {}, output->second);
        }
      }
    }
  }

  const ir::Document &document;
  OpId function;
  const devices::Report &report;
  ir::SymbolTable symbols;
  ValueFlow flow;
  std::vector<OpId> work;
  Graph graph;
  llvm::DenseMap<Value, Origin> origins;
  /// By value: those whose data it can hold.
  llvm::DenseMap<Value, ValueFlow::Points> sources;
  llvm::DenseSet<std::pair<uint32_t, uint32_t>> connected;
};

} // namespace

std::vector<std::string> deviceNames(const devices::Report &report) {
  std::vector<std::string> names;
  names.reserve(report.devices.size());
  for (const devices::Device &device : report.devices)
    names.push_back(device.name);
  llvm::sort(names);
  return names;
}

Graph dataflowGraph(const ir::Document &document, OpId function, const devices::Report &report) {
  return Builder(document, function, report).run();
}

void assignLanes(Graph &graph) {
  std::vector<uint32_t> owners;
  owners.reserve(graph.nodes.size());
  for (const Node &node : graph.nodes)
    owners.push_back(node.device);
  // An argument or a result that states no device is drawn beside its first neighbour.
  for (const Edge &edge : graph.edges) {
    if (owners[edge.from] == kNone && graph.nodes[edge.from].kind == NodeKind::Input)
      owners[edge.from] = graph.nodes[edge.to].device;
    if (owners[edge.to] == kNone && graph.nodes[edge.to].kind == NodeKind::Output)
      owners[edge.to] = graph.nodes[edge.from].device;
  }
  std::vector<uint32_t> used = owners;
  llvm::sort(used);
  used.erase(llvm::unique(used), used.end());
  if (used.empty() || used.front() == kNone)
    return;
  for (uint32_t device : used)
    graph.lanes.push_back(
        {device == kNone ? "unplaced" : "@" + terminalSafe(graph.devices[device]), device});
  for (auto [node, owner] : llvm::zip(graph.nodes, owners))
    node.lane = llvm::lower_bound(used, owner) - used.begin();
}

} // namespace passlens::graph
