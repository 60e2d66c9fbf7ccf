#include "core/graph/Changes.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

namespace passlens::graph {
namespace {

using ir::kNone;

constexpr llvm::StringRef kRemovedPrefix = "removed:";

/// Unlike block labels and line numbers, these ids mean the same at every step.
bool hasLastingId(const Node &node) {
  return node.id.starts_with("@") || node.id == "entry" || node.id == "end" ||
         node.kind == NodeKind::Input || node.kind == NodeKind::Output;
}

/// By node of `later`: the node of `earlier` that it has the most lines of, or kNone.
class Pairing {
public:
  Pairing(const Graph &later, const Graph &earlier, LineMap toEarlier)
      : partners(later.nodes.size(), kNone), later(later), earlier(earlier),
        taken(earlier.nodes.size()) {
    pairByName([](const Node &a, const Node &) { return hasLastingId(a); });
    pairByLines(toEarlier);
    pairByKernel();
    // A removed node is the same as the one that it was made from.
    pairByName([](const Node &a, const Node &b) {
      return (a.mark == Mark::Removed || b.mark == Mark::Removed) && a.title == b.title;
    });
  }

  std::vector<uint32_t> partners;

private:
  void pair(uint32_t node, uint32_t other) {
    if (partners[node] != kNone || taken[other])
      return;
    partners[node] = other;
    taken[other] = true;
  }

  void pairByName(llvm::function_ref<bool(const Node &, const Node &)> accepts) {
    auto nameOf = [](llvm::StringRef id) {
      id.consume_front(kRemovedPrefix);
      return id;
    };
    llvm::StringMap<llvm::SmallVector<uint32_t, 1>> named;
    for (auto [index, node] : llvm::enumerate(earlier.nodes))
      named[nameOf(node.id)].push_back(index);
    for (auto [index, node] : llvm::enumerate(later.nodes))
      for (uint32_t other : named.lookup(nameOf(node.id)))
        if (accepts(node, earlier.nodes[other]))
          pair(index, other);
  }

  /// A dispatch that is lowered to quite another op still runs the same kernel.
  void pairByKernel() {
    llvm::StringMap<llvm::SmallVector<uint32_t, 1>> left;
    for (uint32_t other = earlier.nodes.size(); other-- > 0;)
      if (const Node &node = earlier.nodes[other];
          !taken[other] && node.kind == NodeKind::Dispatch && node.mark != Mark::Removed)
        left[node.title].push_back(other);
    for (auto [index, node] : llvm::enumerate(later.nodes))
      if (partners[index] == kNone && node.mark != Mark::Removed && !left[node.title].empty())
        pair(index, left[node.title].pop_back_val());
  }

  void pairByLines(LineMap toEarlier) {
    llvm::DenseMap<uint32_t, uint32_t> owners;
    for (auto [index, node] : llvm::enumerate(earlier.nodes))
      for (uint32_t line : node.sourceLines)
        owners.try_emplace(line, index);
    for (auto [index, node] : llvm::enumerate(earlier.nodes))
      if (node.line != kNone)
        owners.try_emplace(node.line, index);
    llvm::MapVector<std::pair<uint32_t, uint32_t>, size_t> votes;
    for (auto [index, node] : llvm::enumerate(later.nodes)) {
      // A label says less than an op: many blocks have one like it.
      auto vote = [&](uint32_t line, size_t weight) {
        line = line == kNone ? kNone : toEarlier(line);
        if (line != kNone && owners.contains(line))
          votes[{index, owners[line]}] += weight;
      };
      vote(node.line, 1);
      for (uint32_t line : node.sourceLines)
        vote(line, 2);
    }
    auto ranked = votes.takeVector();
    llvm::sort(ranked, [](const auto &a, const auto &b) {
      return std::tie(b.second, a.first) < std::tie(a.second, b.first);
    });
    for (auto [node, other] : llvm::make_first_range(ranked))
      pair(node, other);
  }

  const Graph &later;
  const Graph &earlier;
  std::vector<bool> taken;
};

bool isModified(const Node &node, const Node &former, const diff::Diff &changes) {
  return node.sourceLines.size() != former.sourceLines.size() ||
         llvm::any_of(node.sourceLines, [&](uint32_t line) {
           uint32_t row = changes.rowOf(diff::Side::After, line);
           return row < changes.rows().size() &&
                  changes.rows()[row].after.change > diff::Change::Moved;
         });
}

/// The lane of `graph` that has the name of this one, which is added if there is none.
uint32_t laneLike(Graph &graph, const Lane &lane) {
  auto found = llvm::find_if(graph.lanes, [&](const Lane &each) { return each.name == lane.name; });
  if (found != graph.lanes.end())
    return found - graph.lanes.begin();
  graph.lanes.push_back({lane.name});
  return graph.lanes.size() - 1;
}

Node removedCopyOf(Node node) {
  node.id.insert(0, kRemovedPrefix);
  node.mark = Mark::Removed;
  node.outcome = Outcome::Unknown;
  node.line = node.device = kNone;
  node.lane = 0;
  node.sourceLines.clear();
  for (TextLine &row : node.lines)
    // The room for a toggle stays, so that the box keeps its size.
    row = {row.text + std::string(row.toggle.name.empty() ? 0 : kToggleColumns, ' ')};
  return node;
}

void findTrunkHomes(Graph &graph, const Graph &earlier, llvm::ArrayRef<uint32_t> partners) {
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, llvm::SmallVector<float, 1>> trunks;
  for (const Edge &edge : llvm::reverse(earlier.edges))
    if (edge.trunk)
      trunks[{edge.from, edge.to}].push_back(*edge.trunk);
  for (Edge &edge : graph.edges)
    if (partners[edge.from] != kNone && partners[edge.to] != kNone)
      if (auto &alike = trunks[{partners[edge.from], partners[edge.to]}]; !alike.empty())
        edge.trunkHome = alike.pop_back_val();
}

} // namespace

void markChanges(Graph &after, const Graph &before, const diff::Diff &changes) {
  auto toBefore = [&](uint32_t line) { return changes.partnerLine(diff::Side::After, line); };
  std::vector<uint32_t> successors(before.nodes.size(), kNone);
  Pairing pairing(after, before, toBefore);
  for (auto [index, partner] : llvm::enumerate(pairing.partners)) {
    Node &node = after.nodes[index];
    node.mark = partner == kNone                                   ? Mark::Added
                : isModified(node, before.nodes[partner], changes) ? Mark::Modified
                                                                   : Mark::None;
    if (partner != kNone)
      successors[partner] = index;
  }
  size_t survivors = after.nodes.size();
  for (auto [node, successor] : llvm::zip(before.nodes, successors)) {
    if (successor != kNone)
      continue;
    successor = after.nodes.size();
    after.nodes.push_back(removedCopyOf(node));
    if (!after.lanes.empty() && !before.lanes.empty())
      after.nodes.back().lane = laneLike(after, before.lanes[node.lane]);
  }
  for (const Edge &edge : before.edges)
    if (successors[edge.from] >= survivors || successors[edge.to] >= survivors)
      after.edges.push_back(
          {successors[edge.from], successors[edge.to], edge.label, EdgeKind::Removed});
}

void layOutNear(Graph &graph, const Graph &earlier, LineMap toEarlier, const Metrics &metrics) {
  Graph fresh = graph;
  layOut(fresh, metrics);
  std::vector<uint32_t> partners = Pairing(graph, earlier, toEarlier).partners;
  auto laneOf = [](const Graph &owner, const Node &node) {
    return owner.lanes.empty() ? llvm::StringRef() : llvm::StringRef(owner.lanes[node.lane].name);
  };
  for (auto [node, copy, partner] : llvm::zip(graph.nodes, fresh.nodes, partners)) {
    if (partner == kNone)
      continue;
    const Node &former = earlier.nodes[partner];
    copy.home = Home{partner, {former.x, former.y}, former.x + former.width / 2, former.layer};
    if (laneOf(graph, node) == laneOf(earlier, former))
      node.home = copy.home;
  }
  findTrunkHomes(graph, earlier, partners);
  layOut(graph, metrics);
  // A small graph may have this much room to spare.
  float slack = 40 * metrics.lineHeight;
  if (graph.width > 2 * fresh.width + slack || graph.height > 2 * fresh.height + slack)
    graph = std::move(fresh);
}

} // namespace passlens::graph
