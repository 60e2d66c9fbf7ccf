#include "core/graph/ControlFlow.h"

#include "core/graph/Conditions.h"
#include "core/graph/Structure.h"
#include "core/graph/Text.h"
#include "core/ir/Folding.h"
#include "core/ir/OpText.h"
#include "core/ir/SymbolTable.h"
#include "core/ir/Syntax.h"
#include "core/support/Text.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

namespace passlens::graph {
namespace {

using ir::kNone;
using ir::OpId;

/// Constructs nested deeper than this are shown as text.
constexpr uint32_t kMaxDepth = 200;
constexpr uint32_t kLongestLabel = 48;

/// An edge whose target is not made yet.
struct Exit {
  uint32_t from;
  std::string label;
  EdgeKind kind = EdgeKind::Plain;
  Choice choice;
};
using Exits = std::vector<Exit>;

class Builder {
public:
  Builder(const ir::Document &document, const ControlFlowOptions &options)
      : document(document), options(options), symbols(document),
        constructs(findConstructs(document)) {}

  Graph run(OpId root) {
    const ir::Op &op = document.ops[root];
    for (OpId id = op.subtreeEnd; id-- > root;)
      if (testsDevice(document, id))
        firstDeviceTest = id;
    const ir::OutlineEntry *entry = symbols.entryAround(root);
    bool isSymbol = entry && entry->op == root;
    graph.name = terminalSafe(isSymbol ? symbols.pathOf(*entry) : op.name.str());
    openCallees[root] = 0;
    if (op.firstRegion != kNone && (isSymbol || constructs[root] <= Construct::Scope))
      markExits(addSequence(root, {}, headOf(root), 0));
    if (graph.nodes.empty()) {
      uint32_t node = addNode(op.firstRegion == kNone || isSymbol ? headOf(root) : "entry",
                              op.firstLine, 0, {});
      if (constructs[root] > Construct::Scope)
        markExits(opensLoop(root, 0) ? addLoop(root, {{node}}, 1) : addConstruct(root, node, 0));
    }
    for (auto [edge, block] : branches)
      graph.edges[edge].to = nodesOfBlocks.lookup(block);
    graph.nodes.front().kind = NodeKind::Entry;
    markUnreachable();
    for (Node &node : graph.nodes)
      fill(node);
    return std::move(graph);
  }

private:
  std::string headOf(OpId op) const {
    llvm::StringRef line = document.line(document.ops[op].firstLine).trim();
    line.consume_back(" {");
    return ir::foldLine(line);
  }

  void connect(const Exits &exits, uint32_t to) {
    for (const Exit &exit : exits)
      graph.edges.push_back(
          {exit.from, to, printable(exit.label, kLongestLabel), exit.kind, exit.choice});
  }

  uint32_t addNode(llvm::StringRef title, uint32_t line, uint32_t depth, const Exits &from,
                   llvm::StringRef name = "") {
    std::string id = !name.empty()         ? terminalSafe(name)
                     : graph.nodes.empty() ? "entry"
                                           : "line" + std::to_string(line + 1);
    if (uint32_t uses = ++idUses[id]; uses > 1)
      id += "#" + std::to_string(uses);
    graph.nodes.push_back({.id = std::move(id),
                           .title = printable(title, options.maxColumns),
                           .depth = depth,
                           .line = line});
    connect(from, graph.nodes.size() - 1);
    return graph.nodes.size() - 1;
  }

  void addLines(uint32_t node, uint32_t first, uint32_t last) {
    std::vector<uint32_t> &lines = graph.nodes[node].sourceLines;
    for (uint32_t line = lines.empty() ? first : std::max(first, lines.back() + 1); line <= last;
         ++line)
      lines.push_back(line);
  }

  void fill(Node &node) const {
    llvm::ArrayRef<uint32_t> lines = node.sourceLines;
    auto indentationOf = [&](uint32_t line) {
      return document.line(line).size() - document.line(line).ltrim().size();
    };
    auto show = [&](llvm::ArrayRef<uint32_t> shown) {
      for (uint32_t line : shown) {
        size_t margin = std::min(indentationOf(line), indentationOf(lines.front()));
        node.lines.push_back(
            {printable(ir::foldLine(document.line(line).drop_front(margin)), options.maxColumns),
             line, toggles.lookup(line)});
      }
    };
    if (lines.size() <= std::max(options.maxLines, 2U) || options.toggled.contains(node.id))
      return show(lines);
    size_t tail = std::max(options.maxLines / 3, 1U);
    size_t head = std::max<size_t>(options.maxLines, tail + 1) - tail - 1;
    show(lines.take_front(head));
    node.lines.push_back(
        {"… " + std::to_string(lines.size() - head - tail) + " more lines", kNone, {node.id}});
    show(lines.take_back(tail));
  }

  /// Returns the ways out of the region's end. A region without blocks passes `from` through.
  Exits addRegion(ir::RegionId region, Exits from, llvm::StringRef title, uint32_t depth,
                  llvm::StringRef callee = "") {
    bool isBody = depth == 0 || !callee.empty();
    Exits exits;
    for (ir::BlockId id : document.blocksOf(region)) {
      const ir::Block &block = document.blocks[id];
      bool isEntry = id == document.regions[region].firstBlock;
      // A body that starts with a loop needs no box of its own.
      if (isEntry && !isBody && block.label.empty() && opensLoop(block.firstOp, depth)) {
        llvm::append_range(exits, addBlock(id, kNone, std::exchange(from, {}), depth));
        continue;
      }
      llvm::StringRef label = document.text(block.header);
      label.consume_back(":");
      uint32_t node = addNode(isEntry && (isBody || label.empty()) ? title : label, block.firstLine,
                              depth, std::exchange(from, {}), isEntry ? callee : block.label);
      nodesOfBlocks[id] = node;
      llvm::append_range(exits, addBlock(id, node, {{node}}, depth));
    }
    llvm::append_range(exits, from);
    return exits;
  }

  Exits addSequence(OpId op, Exits from, llvm::StringRef title, uint32_t depth,
                    llvm::StringRef callee = "") {
    for (ir::RegionId region : document.regionsOf(op))
      from = addRegion(region, std::move(from), title, depth, callee);
    return from;
  }

  bool opensLoop(OpId op, uint32_t depth) const {
    return constructs[op] == Construct::Loop && depth < kMaxDepth;
  }

  /// The ops go into `node`; or, if that is kNone, into a new one that `exits` lead to.
  Exits addBlock(ir::BlockId block, uint32_t node, Exits exits, uint32_t depth) {
    std::string title;
    for (OpId id : document.opsOf(block)) {
      const ir::Op &op = document.ops[id];
      if (node == kNone && !opensLoop(id, depth))
        node = addNode(title, op.firstLine, depth, exits);
      if (constructs[id] != Construct::None && depth < kMaxDepth) {
        exits =
            opensLoop(id, depth) ? addLoop(id, exits, depth + 1) : addConstruct(id, node, depth);
        node = kNone;
        title = "after " + op.name.str();
        continue;
      }
      addLines(node, op.firstLine, op.lastLine);
      addCallee(id, node, depth);
      exits = {{node}};
    }
    OpId last = document.blocks[block].lastOp;
    if (node == kNone || last == kNone)
      return exits;
    if (ir::lastComponent(document.ops[last].name).equals_insensitive("unreachable")) {
      graph.nodes[node].kind = NodeKind::Unreachable;
      return {};
    }
    return addBranches(last, node) ? Exits{} : exits;
  }

  std::pair<Exit, Exit> forkAt(OpId branch, uint32_t node) const {
    std::string yes = describeDeviceCondition(document, symbols, branch);
    std::string no = "else";
    if (isAlwaysTaken(document, branch))
      std::tie(yes, no) = std::pair(firstDeviceTest < branch ? "otherwise" : "always", kNever);
    else if (yes.empty())
      std::tie(yes, no) = std::pair("true", "false");
    return {{node, yes, EdgeKind::True, {branch, 0}}, {node, no, EdgeKind::False, {branch, 1}}};
  }

  /// Returns whether the op has successors.
  bool addBranches(OpId op, uint32_t node) {
    llvm::SmallVector<const ir::Ref *, 2> successors;
    for (ir::RefId ref : document.refsOf(op))
      if (document.refs[ref].kind == ir::RefKind::Successor)
        successors.push_back(&document.refs[ref]);
    llvm::StringRef name = document.ops[op].name;
    bool forks = successors.size() == 2 && name.contains_insensitive("cond");
    for (auto [index, successor] : llvm::enumerate(successors)) {
      // A name that is not defined in this region, as in a dump that was cut off, leads nowhere.
      if (successor->target == kNone || document.blocks[successor->target].region !=
                                            document.blocks[document.ops[op].block].region)
        continue;
      Exit exit{node};
      if (forks)
        exit = index == 0 ? forkAt(op, node).first : forkAt(op, node).second;
      else if (successors.size() > 1)
        exit.label = describeVariantCase(document, symbols, op, describeCase(document, *successor));
      if (exit.label.empty() && successors.size() > 1)
        exit.label =
            index == 0 && name.ends_with("switch") ? "default" : "#" + std::to_string(index);
      branches.emplace_back(graph.edges.size(), successor->target);
      connect({exit}, node);
    }
    return !successors.empty();
  }

  Exits addLoop(OpId op, const Exits &from, uint32_t depth) {
    uint32_t head = addNode(headOf(op), document.ops[op].firstLine, depth, from);
    connect(
        addRegion(document.ops[op].firstRegion, {{head, "loop", EdgeKind::True}}, "body", depth),
        head);
    return {{head, "done", EdgeKind::False}};
  }

  /// Continues from the end of `node`, and returns the ways out of the construct.
  Exits addConstruct(OpId id, uint32_t node, uint32_t depth) {
    const ir::Op &op = document.ops[id];
    auto regions = llvm::to_vector<2>(document.regionsOf(id));
    addLines(node, op.firstLine,
             constructs[id] == Construct::Switch ? op.firstLine
                                                 : document.regions[regions[0]].firstLine);
    switch (constructs[id]) {
    case Construct::If: {
      auto [yes, no] = forkAt(id, node);
      Exits exits = addRegion(regions[0], {yes}, "then", depth + 1);
      llvm::append_range(exits, regions.size() > 1 ? addRegion(regions[1], {no}, "else", depth + 1)
                                                   : Exits{no});
      return exits;
    }
    case Construct::While:
      return addWhile(regions, node, depth + 1);
    case Construct::Switch:
      return addSwitch(id, regions, node, depth + 1);
    default:
      return addSequence(id, {{node}}, "in " + op.name.str(), depth + 1);
    }
  }

  Exits addWhile(llvm::ArrayRef<ir::RegionId> regions, uint32_t node, uint32_t depth) {
    uint32_t head = graph.nodes.size();
    Exits stay = addRegion(regions[0], {{node}}, "while", depth);
    if (head == graph.nodes.size())
      return addRegion(regions[1], stay, "do", depth);
    Exits leave;
    for (Exit &exit : stay) {
      exit = {exit.from, "true", EdgeKind::True};
      leave.push_back({exit.from, "false", EdgeKind::False});
    }
    connect(addRegion(regions[1], stay, "do", depth), head);
    return leave;
  }

  Exits addSwitch(OpId op, llvm::ArrayRef<ir::RegionId> regions, uint32_t node, uint32_t depth) {
    std::vector<std::string> cases = describeCases(document, op);
    Exits exits;
    for (uint32_t index = 0; index < std::min(regions.size(), cases.size()); ++index) {
      Exit hit{node,
               describeVariantCase(document, symbols, op, cases[index]),
               EdgeKind::Plain,
               {op, index}};
      llvm::append_range(exits, addRegion(regions[index], {hit}, cases[index], depth));
    }
    if (!testsDevice(document, op) || llvm::is_contained(cases, "otherwise"))
      return exits;
    // With no case to give its results, a device switch cannot go on.
    Exit miss{node, "else", EdgeKind::False, {op, static_cast<uint32_t>(cases.size())}};
    if (document.text(document.ops[op].text).starts_with("%"))
      graph.nodes[addNode("unreachable", document.ops[op].lastLine, depth, {miss})].kind =
          NodeKind::Unreachable;
    else
      exits.push_back(miss);
    return exits;
  }

  /// Hangs the function that an op calls from it, if that is open. A case of a device switch starts
  /// open.
  void addCallee(OpId call, uint32_t node, uint32_t depth) {
    if (!ir::lastComponent(document.ops[call].name).contains("call") || depth >= kMaxDepth)
      return;
    OpId callee = symbols.lookUp(ir::OpText(document, call).firstSymbol(), call);
    if (callee == kNone || !isFunction(document, callee))
      return;
    std::string name = "@" + symbols.pathOf(*symbols.entryAround(callee));
    bool open = document.ops[callee].symbol.contains("_switch_") != options.toggled.contains(name);
    toggles[document.ops[call].firstLine] = {name, open};
    if (!open)
      return;
    Exit calls{node, "calls", EdgeKind::Call};
    auto [known, isNew] = openCallees.try_emplace(callee, graph.nodes.size());
    uint32_t first = known->second;
    if (!isNew)
      return connect({calls}, first);
    addSequence(callee, {calls}, headOf(callee), depth + 1, name);
    if (first < graph.nodes.size())
      graph.nodes[first].kind = NodeKind::Callee;
    else
      openCallees.erase(callee);
  }

  void markExits(const Exits &exits) {
    if (llvm::any_of(exits, [](const Exit &exit) { return !exit.label.empty(); })) {
      graph.nodes[addNode("end", graph.nodes.back().line, 0, exits, "end")].kind = NodeKind::Exit;
      return;
    }
    for (const Exit &exit : exits)
      graph.nodes[exit.from].kind = NodeKind::Exit;
  }

  void markUnreachable() {
    std::vector<llvm::SmallVector<uint32_t, 2>> successors(graph.nodes.size());
    for (const Edge &edge : graph.edges)
      if (edge.label != kNever)
        successors[edge.from].push_back(edge.to);
    std::vector<bool> reached(graph.nodes.size());
    for (std::vector<uint32_t> pending{0}; !pending.empty();) {
      uint32_t node = pending.back();
      pending.pop_back();
      if (!reached[node])
        llvm::append_range(pending, successors[node]);
      reached[node] = true;
    }
    for (auto [index, node] : llvm::enumerate(graph.nodes))
      if (!reached[index] && node.kind != NodeKind::Callee)
        node.kind = NodeKind::Unreachable;
  }

  static constexpr const char *kNever = "never";

  const ir::Document &document;
  const ControlFlowOptions &options;
  ir::SymbolTable symbols;
  std::vector<Construct> constructs;
  OpId firstDeviceTest = kNone;
  Graph graph;
  /// By function: its first node.
  llvm::DenseMap<OpId, uint32_t> openCallees;
  /// By the line of a call.
  llvm::DenseMap<uint32_t, Toggle> toggles;
  llvm::StringMap<uint32_t> idUses;
  llvm::DenseMap<ir::BlockId, uint32_t> nodesOfBlocks;
  /// Edges, and the blocks that they lead to.
  std::vector<std::pair<uint32_t, ir::BlockId>> branches;
};

} // namespace

Graph controlFlowGraph(const ir::Document &document, OpId op, const ControlFlowOptions &options) {
  return Builder(document, options).run(op);
}

} // namespace passlens::graph
