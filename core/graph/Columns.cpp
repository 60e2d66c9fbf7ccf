// Each column hangs from one above it, which makes a forest. Its preorder is the order from left to
// right, and leaves structured control flow without crossings.

#include "core/graph/Columns.h"

#include "core/graph/Skyline.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <cmath>

namespace passlens::graph {
namespace {

using ir::kNone;
using Indices = llvm::SmallVector<uint32_t, 2>;

/// More long edges than this into one node share a trunk.
constexpr uint32_t kMaxSeparateTrunks = 4;
constexpr int kOrderingRounds = 3;
constexpr float kFar = 1e30F;

class Placer {
public:
  Placer(const Graph &graph, llvm::ArrayRef<uint32_t> layers, float gap)
      : graph(graph), layers(layers), gap(gap), nodeCount(graph.nodes.size()),
        loopTrunks(nodeCount, kNone) {}

  Columns run() {
    makeColumns();
    findRoots();
    for (int round = 0; round < kOrderingRounds; ++round)
      order(round == 0);
    findNeighbours();
    placeNodes();
    placeTrunks();
    if (llvm::any_of(graph.nodes, [](const Node &node) { return node.home.has_value(); })) {
      moveHome();
      makeRoom();
    }
    return std::move(columns);
  }

private:
  bool isNode(uint32_t column) const { return column < nodeCount; }

  size_t laneCount() const { return std::max<size_t>(graph.lanes.size(), 1); }

  void makeColumns() {
    std::vector<Column> &all = columns.all;
    for (auto [node, layer] : llvm::zip(graph.nodes, layers))
      all.push_back({layer, layer, node.width, node.lane});
    auto isLong = [&](const Edge &edge) { return layers[edge.to] > layers[edge.from] + 1; };
    std::vector<uint32_t> longCounts(nodeCount);
    for (const Edge &edge : graph.edges)
      longCounts[edge.to] += isLong(edge) ? 1 : 0;

    above.resize(nodeCount);
    std::vector<uint32_t> sharedTrunks(nodeCount, kNone);
    for (const Edge &edge : graph.edges) {
      uint32_t own = kNone;
      uint32_t &trunk = edge.back                                  ? loopTrunks[edge.to]
                        : longCounts[edge.to] > kMaxSeparateTrunks ? sharedTrunks[edge.to]
                                                                   : own;
      if (!edge.back && !isLong(edge)) {
        above[edge.to].push_back(edge.from);
        columns.trunks.push_back(kNone);
        continue;
      }
      uint32_t first = edge.back ? layers[edge.to] : layers[edge.from] + 1;
      uint32_t last = edge.back ? layers[edge.from] : layers[edge.to] - 1;
      if (trunk == kNone) {
        trunk = all.size();
        all.push_back({first, last, 0, all[edge.to].lane});
        above.emplace_back();
        if (!edge.back)
          above[edge.to].push_back(trunk);
      }
      if (!edge.back && first <= all[trunk].firstLayer) {
        above[trunk] = {edge.from};
        all[trunk].lane = all[edge.from].lane;
      }
      all[trunk].firstLayer = std::min(all[trunk].firstLayer, first);
      all[trunk].lastLayer = std::max(all[trunk].lastLayer, last);
      columns.trunks.push_back(trunk);
    }
  }

  /// A node hangs only from its own lane, and there from the paths that start highest. Otherwise
  /// each short path that joins a long one would draw it aside.
  void findRoots() {
    const std::vector<Column> &all = columns.all;
    auto downwards = llvm::to_vector(llvm::seq<uint32_t>(all.size()));
    llvm::sort(downwards, [&](uint32_t a, uint32_t b) {
      return std::tuple(all[a].lane, all[a].firstLayer, a) <
             std::tuple(all[b].lane, all[b].firstLayer, b);
    });
    std::vector<uint32_t> starts(all.size());
    for (uint32_t column : downwards) {
      llvm::erase_if(above[column],
                     [&](uint32_t other) { return all[other].lane != all[column].lane; });
      starts[column] = all[column].firstLayer;
      for (uint32_t other : above[column])
        starts[column] = std::min(starts[column], starts[other]);
      llvm::erase_if(above[column], [&](uint32_t other) { return starts[other] > starts[column]; });
      if (isNode(column) && above[column].empty())
        roots.push_back(column);
    }
  }

  /// Hangs each column from the middle one of those above it, by the order found so far.
  void order(bool isFirstRound) {
    std::vector<Column> &all = columns.all;
    children.assign(all.size(), {});
    std::vector<uint32_t> parents(all.size(), kNone);
    for (auto [column, candidates] : llvm::enumerate(above)) {
      if (!isFirstRound)
        llvm::sort(candidates, [&](uint32_t a, uint32_t b) { return all[a].rank < all[b].rank; });
      if (!candidates.empty())
        parents[column] = candidates[(candidates.size() - 1) / 2];
    }
    auto hang = [&](uint32_t parent, uint32_t child) {
      if (parents[child] == parent) {
        children[parent].push_back(child);
        parents[child] = kNone;
      }
    };
    for (auto [index, edge] : llvm::enumerate(graph.edges)) {
      hang(edge.from, columns.firstHop(graph, index));
      if (columns.trunks[index] != kNone)
        hang(columns.trunks[index], edge.to);
    }
    moveLoopBodiesLeft();

    ordered.clear();
    subtreeEnds.assign(all.size(), 0);
    std::vector<std::pair<uint32_t, uint32_t>> path;
    auto enter = [&](uint32_t column) {
      for (uint32_t next : {isNode(column) ? loopTrunks[column] : kNone, column}) {
        if (next != kNone) {
          all[next].rank = ordered.size();
          ordered.push_back(next);
        }
      }
      path.emplace_back(column, 0);
    };
    for (uint32_t root : roots) {
      enter(root);
      while (!path.empty()) {
        auto &[column, taken] = path.back();
        if (taken < children[column].size()) {
          enter(children[column][taken++]);
        } else {
          subtreeEnds[column] = ordered.size();
          path.pop_back();
        }
      }
    }
  }

  /// Back edges run up the left of a loop, so its exits go down the right.
  void moveLoopBodiesLeft() {
    for (uint32_t node = 0; node < nodeCount; ++node) {
      Indices &list = children[node];
      if (list.size() != 2)
        continue;
      bool exitsFirst = loopTrunks[node] != kNone && !isNode(list[0]) && isNode(list[1]);
      if (exitsFirst)
        std::swap(list[0], list[1]);
    }
  }

  void findNeighbours() {
    leftNeighbours.assign(columns.all.size(), {});
    std::vector<Skyline> skylines(laneCount());
    for (uint32_t column : ordered)
      skylines[columns.all[column].lane].paint(
          columns.all[column].firstLayer, columns.all[column].lastLayer + 1, column,
          [&](uint32_t left) { leftNeighbours[column].push_back(left); });
  }

  float distance(uint32_t left, uint32_t right) const {
    float space = isNode(left) && isNode(right) ? gap : gap / 2;
    return std::ceil((columns.all[left].width + columns.all[right].width) / 2 + space);
  }

  /// From left to right, each node goes where it would like to be, or else as near as there is
  /// room.
  void placeNodes() {
    std::vector<Column> &all = columns.all;
    std::vector<float> wishes(all.size(), 0);
    std::vector<uint32_t> ancestors;
    bool packs = false;
    for (uint32_t column : ordered) {
      while (!ancestors.empty() && subtreeEnds[ancestors.back()] <= all[column].rank)
        ancestors.pop_back();
      float centre = isNode(column) ? wishes[column] : -kFar;
      if (isNode(column) && above[column].size() > 1)
        centre = centreOfFork(column, ancestors);
      // Paths that feed a chain would make a staircase if each kept under its own start.
      if (ancestors.empty() && isNode(column))
        packs = all[column].firstLayer > 0 && graph.nodes[column].kind >= NodeKind::Input &&
                graph.nodes[column].kind <= NodeKind::Dispatch;
      if (packs)
        centre = std::min(centre, 0.0F);
      for (uint32_t left : leftNeighbours[column])
        centre = std::max(centre, all[left].centre + distance(left, column));
      all[column].centre = centre;
      if (isNode(column)) {
        ancestors.push_back(column);
        spreadChildren(column, wishes);
      }
    }
  }

  /// Where paths join, the node lines up with the one at which they parted.
  float centreOfFork(uint32_t join, llvm::ArrayRef<uint32_t> ancestors) const {
    const std::vector<Column> &all = columns.all;
    uint32_t lowest = kNone;
    uint32_t highest = 0;
    for (uint32_t source : above[join]) {
      lowest = std::min(lowest, all[source].rank);
      highest = std::max(highest, all[source].rank);
    }
    const uint32_t *inner = llvm::partition_point(ancestors, [&](uint32_t ancestor) {
      return all[ancestor].rank <= lowest && highest < subtreeEnds[ancestor];
    });
    return all[inner == ancestors.begin() ? ancestors.back() : inner[-1]].centre;
  }

  /// Centres the nodes that hang from a node under it, as a group.
  void spreadChildren(uint32_t node, std::vector<float> &wishes) const {
    float centre = columns.all[node].centre;
    Indices row;
    for (uint32_t child : children[node]) {
      if (isNode(child))
        row.push_back(child);
      for (uint32_t grandchild : children[child])
        if (!isNode(child))
          wishes[grandchild] = centre;
    }
    if (row.empty())
      return;
    float offset = 0;
    wishes[row.front()] = 0;
    for (auto [left, right] : llvm::zip(row, llvm::drop_begin(row)))
      wishes[right] = offset += distance(left, right);
    for (uint32_t child : row)
      wishes[child] += centre - std::round(offset / 2);
  }

  /// From right to left, each trunk moves right, to under its node or up to its loop.
  void placeTrunks() {
    std::vector<Column> &all = columns.all;
    std::vector<float> limits(all.size(), kFar);
    for (uint32_t column : llvm::reverse(ordered)) {
      if (!isNode(column)) {
        float wish = above[column].empty() ? kFar : all[above[column].front()].centre;
        all[column].centre = std::max(all[column].centre, std::min(wish, limits[column]));
      }
      for (uint32_t left : leftNeighbours[column])
        limits[left] = std::min(limits[left], all[column].centre - distance(left, column));
    }
  }

  /// Moves each column to its home, or else as far as the one that it hangs from has moved.
  void moveHome() {
    std::vector<Column> &all = columns.all;
    std::vector<std::optional<float>> shifts(all.size());
    std::vector<float> laneShifts(laneCount());
    for (uint32_t node = nodeCount; node-- > 0;)
      if (const std::optional<Home> &home = graph.nodes[node].home)
        shifts[node] = laneShifts[all[node].lane] = home->centre - all[node].centre;
    for (auto [edge, trunk] : llvm::zip(graph.edges, columns.trunks))
      if (trunk != kNone && edge.trunkHome && graph.nodes[edge.from].home)
        shifts[trunk] = *edge.trunkHome - all[trunk].centre;
    for (uint32_t root : roots)
      shifts[root] = shifts[root].value_or(laneShifts[all[root].lane]);
    for (uint32_t column : ordered)
      for (uint32_t child : children[column])
        shifts[child] = shifts[child].value_or(*shifts[column]);
    for (auto [head, trunk] : llvm::enumerate(loopTrunks))
      if (trunk != kNone)
        shifts[trunk] = shifts[trunk].value_or(*shifts[head]);
    for (auto [column, shift] : llvm::zip(all, shifts))
      column.centre += *shift;
  }

  /// Parts the columns that overlap after that. The nodes that are as they were move last.
  void makeRoom() {
    std::vector<Column> &all = columns.all;
    llvm::sort(ordered, [&](uint32_t a, uint32_t b) {
      return std::pair(all[a].centre, all[a].rank) < std::pair(all[b].centre, all[b].rank);
    });
    findNeighbours();
    std::vector<float> limits(all.size(), kFar);
    for (uint32_t column : llvm::reverse(ordered)) {
      if (isNode(column) && graph.nodes[column].home && graph.nodes[column].home->firm)
        limits[column] = all[column].centre;
      for (uint32_t left : leftNeighbours[column])
        limits[left] = std::min(limits[left], limits[column] - distance(left, column));
    }
    for (uint32_t column : ordered) {
      float &centre = all[column].centre = std::min(all[column].centre, limits[column]);
      for (uint32_t left : leftNeighbours[column])
        centre = std::max(centre, all[left].centre + distance(left, column));
    }
  }

  const Graph &graph;
  llvm::ArrayRef<uint32_t> layers;
  float gap;
  uint32_t nodeCount;
  Columns columns;
  /// By node: the trunk of the back edges into it.
  std::vector<uint32_t> loopTrunks;
  /// By column.
  std::vector<Indices> above;
  std::vector<Indices> children;
  std::vector<Indices> leftNeighbours;
  std::vector<uint32_t> subtreeEnds;
  std::vector<uint32_t> roots;
  std::vector<uint32_t> ordered;
};

} // namespace

Columns placeColumns(const Graph &graph, llvm::ArrayRef<uint32_t> layers, float gap) {
  return Placer(graph, layers, gap).run();
}

} // namespace passlens::graph
