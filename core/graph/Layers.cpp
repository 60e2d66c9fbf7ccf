#include "core/graph/Layers.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace passlens::graph {
namespace {

using ir::kNone;
using Indices = llvm::SmallVector<uint32_t, 2>;

class Layering {
public:
  explicit Layering(Graph &graph)
      : graph(graph), count(graph.nodes.size()), outgoing(count), sources(count), latches(count),
        entered(count, kNone), left(count, kNone), below(count) {
    for (auto [index, edge] : llvm::enumerate(graph.edges))
      outgoing[edge.from].push_back(index);
  }

  std::vector<uint32_t> run() {
    for (uint32_t node = 0; node < count; ++node)
      if (entered[node] == kNone)
        search(node);
    putExitsBelowLoops();
    return longestPaths();
  }

private:
  /// Depth first. An edge to a node on the current path closes a loop.
  void search(uint32_t root) {
    std::vector<std::pair<uint32_t, uint32_t>> path;
    auto enter = [&](uint32_t node) {
      entered[node] = preorder.size();
      preorder.push_back(node);
      path.emplace_back(node, 0);
    };
    enter(root);
    while (!path.empty()) {
      auto [node, taken] = path.back();
      if (taken == outgoing[node].size()) {
        left[node] = preorder.size();
        path.pop_back();
        continue;
      }
      ++path.back().second;
      Edge &edge = graph.edges[outgoing[node][taken]];
      edge.back = entered[edge.to] != kNone && left[edge.to] == kNone;
      (edge.back ? latches : sources)[edge.to].push_back(node);
      if (!edge.back)
        below[node].push_back(edge.to);
      if (entered[edge.to] == kNone)
        enter(edge.to);
    }
  }

  uint32_t outermostLoopOf(uint32_t node) {
    while (header[node] != node)
      node = header[node] = header[header[node]];
    return node;
  }

  /// Finds the loops from the inside out, as Havlak does, which copes with several entries. Each
  /// gets an extra node that lies below its latches and above its exits.
  void putExitsBelowLoops() {
    header.assign(llvm::seq(count).begin(), llvm::seq(count).end());
    for (uint32_t head : llvm::reverse(preorder)) {
      if (latches[head].empty())
        continue;
      std::vector<uint32_t> members{head};
      auto join = [&](uint32_t node) {
        node = outermostLoopOf(node);
        if (entered[node] < entered[head] || entered[node] >= left[head]) {
          sources[head].push_back(node);
        } else if (node != head) {
          header[node] = head;
          members.push_back(node);
        }
      };
      for (uint32_t latch : latches[head])
        join(latch);
      for (size_t done = 1; done < members.size(); ++done)
        for (uint32_t source : std::exchange(sources[members[done]], {}))
          join(source);

      uint32_t end = below.size();
      below.emplace_back();
      for (uint32_t latch : latches[head])
        below[latch].push_back(end);
      for (uint32_t member : members) {
        if (member != head && !latches[member].empty())
          continue;
        for (uint32_t index : outgoing[member]) {
          const Edge &edge = graph.edges[index];
          if (!edge.back && edge.kind != EdgeKind::Call && outermostLoopOf(edge.to) != head)
            below[end].push_back(edge.to);
        }
      }
    }
  }

  std::vector<uint32_t> longestPaths() const {
    std::vector<uint32_t> waiting(below.size());
    for (const Indices &targets : below)
      for (uint32_t target : targets)
        ++waiting[target];
    std::vector<uint32_t> ready;
    for (uint32_t node = 0; node < below.size(); ++node)
      if (waiting[node] == 0)
        ready.push_back(node);
    std::vector<uint32_t> layers(below.size());
    for (auto [node, layer] : llvm::zip(graph.nodes, layers))
      layer = node.home ? node.home->layer : 0;
    std::vector<uint32_t> inputCounts = waiting;
    for (size_t done = 0; done < ready.size(); ++done) {
      uint32_t node = ready[done];
      for (uint32_t target : below[node]) {
        layers[target] = std::max(layers[target], layers[node] + (target < count ? 1 : 0));
        if (--waiting[target] == 0)
          ready.push_back(target);
      }
    }
    // What only feeds others, such as a weight and its transpose, goes just above them.
    for (uint32_t node : llvm::reverse(ready)) {
      if (node >= count || graph.nodes[node].home || !latches[node].empty() || below[node].empty())
        continue;
      NodeKind kind = graph.nodes[node].kind;
      bool isWork = kind == NodeKind::Dispatch || kind == NodeKind::Transfer;
      if (kind == NodeKind::Entry || inputCounts[node] > (isWork ? below[node].size() : 0))
        continue;
      uint32_t lowest = kNone;
      for (uint32_t target : below[node])
        lowest = std::min(lowest, std::max(layers[target], 1U) - 1);
      layers[node] = std::max(layers[node], lowest);
    }
    layers.resize(count);
    return layers;
  }

  Graph &graph;
  uint32_t count;
  /// By node: its edges, where its forward edges come from, and where its back edges come from.
  std::vector<Indices> outgoing;
  std::vector<Indices> sources;
  std::vector<Indices> latches;
  /// A node's descendants in the search are those entered in [entered, left).
  std::vector<uint32_t> entered;
  std::vector<uint32_t> left;
  std::vector<uint32_t> preorder;
  std::vector<uint32_t> header;
  /// By node, then by loop: what must lie below it.
  std::vector<Indices> below;
};

} // namespace

std::vector<uint32_t> assignLayers(Graph &graph) { return Layering(graph).run(); }

} // namespace passlens::graph
