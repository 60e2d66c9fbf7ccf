// Sizes the nodes, and routes the edges. Edges run sideways only in the channels between layers,
// and pass a layer only in a trunk, so none can cross a node.

#include "core/graph/Columns.h"
#include "core/graph/Layers.h"
#include "core/graph/Skyline.h"
#include "core/graph/Text.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

#include <cfloat>
#include <cmath>

namespace passlens::graph {
namespace {

using ir::kNone;

/// A horizontal run in a channel, which all edges that make for one column share.
struct Bus {
  enum Kind : uint8_t { LeavesLoop, Forward, EntersLoop };

  uint32_t channel = 0;
  Kind kind = Forward;
  float target = 0;
  float left = 0;
  float right = 0;
  uint32_t track = 0;

  /// From the top down, in the order that crosses least.
  auto sortKey() const {
    bool rightwards = target - left > right - target;
    return std::tuple(channel, kind, rightwards, rightwards ? -left : right, target);
  }
};

struct Channel {
  float firstTrack = 0;
  /// From one track to the next.
  float pitch = 0;
};

class Router {
public:
  Router(Graph &graph, const Metrics &metrics)
      : graph(graph), metrics(metrics), spacing(std::ceil(metrics.lineHeight * 0.75F)),
        outgoing(graph.nodes.size()), incomingCounts(graph.nodes.size()),
        ports(graph.edges.size()) {}

  void run() {
    for (auto [index, edge] : llvm::enumerate(graph.edges))
      outgoing[edge.from].push_back(index);
    layers = assignLayers(graph);
    for (const Edge &edge : graph.edges)
      incomingCounts[edge.to] += edge.back ? 0 : 1;
    sizeNodes();
    columns = placeColumns(graph, layers, 3 * spacing);
    setAcross();
    for (uint32_t node = 0; node < graph.nodes.size(); ++node)
      placePorts(node);
    makeBuses();
    setDown(assignTracks());
    for (uint32_t edge = 0; edge < graph.edges.size(); ++edge)
      route(edge);
  }

private:
  /// The room that an edge and its label need under their node.
  float slotWidth(uint32_t edge) const {
    return spacing + std::ceil(columnsOf(graph.edges[edge].label) * metrics.characterWidth);
  }

  void sizeNodes() {
    for (auto [node, edges] : llvm::zip(graph.nodes, outgoing)) {
      size_t widest = columnsOf(node.title);
      for (const TextLine &line : node.lines)
        widest = std::max(widest,
                          columnsOf(line.text) + (line.toggle.name.empty() ? 0 : kToggleColumns));
      float slots = spacing;
      for (uint32_t edge : edges)
        slots += slotWidth(edge);
      float width =
          std::max({widest * metrics.characterWidth + 2 * metrics.padding, slots, 4 * spacing});
      node.width = 2 * std::ceil(width / 2);
      if (node.home)
        node.home->firm = node.home->centre - node.width / 2 == node.home->corner.x;
      node.height = std::ceil((node.lines.size() + 1) * metrics.lineHeight + 2 * metrics.padding);
    }
  }

  /// Puts the lanes side by side. One with nodes at home moves only if it must.
  void setAcross() {
    struct Extent {
      float left = FLT_MAX, right = -FLT_MAX, shift = 0;
      bool hasHomes = false;
    };
    std::vector<Extent> extents(std::max<size_t>(graph.lanes.size(), 1));
    for (const Column &column : columns.all) {
      Extent &extent = extents[column.lane];
      extent.left = std::min(extent.left, column.centre - column.width / 2);
      extent.right = std::max(extent.right, column.centre + column.width / 2);
    }
    for (const Node &node : graph.nodes)
      extents[node.lane].hasHomes |= node.home.has_value();
    float margin = graph.lanes.empty() ? spacing : 2 * spacing;
    for (auto [index, extent] : llvm::enumerate(extents)) {
      if (extent.left > extent.right)
        extent.left = extent.right = 0;
      extent.shift = graph.width + margin - extent.left;
      if (extent.hasHomes)
        extent.shift = std::max(extent.shift, 0.0F);
      float width = extent.right + extent.shift + margin - graph.width;
      if (!graph.lanes.empty()) {
        Lane &lane = graph.lanes[index];
        width = std::max(width, std::ceil(columnsOf(lane.name) * metrics.characterWidth) + margin);
        lane.x = graph.width;
        lane.width = width;
      }
      graph.width += width;
    }
    for (Column &column : columns.all)
      column.centre += extents[column.lane].shift;
    for (auto [node, column] : llvm::zip(graph.nodes, columns.all))
      node.x = column.centre - node.width / 2;
  }

  float firstHopOf(uint32_t edge) const {
    return columns.all[columns.firstHop(graph, edge)].centre;
  }

  /// Each edge leaves as near as it can to where it is going.
  void placePorts(uint32_t index) {
    const Node &node = graph.nodes[index];
    auto &edges = outgoing[index];
    llvm::sort(edges, [&](uint32_t a, uint32_t b) {
      return std::pair(firstHopOf(a), a) < std::pair(firstHopOf(b), b);
    });
    float limit = node.x + spacing;
    for (uint32_t edge : edges) {
      ports[edge] = std::max(limit, firstHopOf(edge));
      limit = ports[edge] + slotWidth(edge);
    }
    limit = node.x + node.width;
    for (uint32_t edge : llvm::reverse(edges))
      limit = ports[edge] = std::min(ports[edge], limit - slotWidth(edge));
  }

  /// A back edge enters beside the others, so that it can be told from them. A node's only other
  /// edge enters wherever that saves it a bend.
  float entryOf(uint32_t index) const {
    const Edge &edge = graph.edges[index];
    const Node &node = graph.nodes[edge.to];
    if (edge.back)
      return node.x + spacing;
    float from = columns.trunks[index] == kNone ? ports[index] : firstHopOf(index);
    bool fits = from >= node.x + 2 * spacing && from <= node.x + node.width - spacing;
    return fits && incomingCounts[edge.to] == 1 ? from : columns.all[edge.to].centre;
  }

  /// Channel N lies above layer N.
  uint32_t addRun(uint32_t channel, uint32_t column, Bus::Kind kind, float from, float to) {
    auto [entry, isNew] =
        busIndices.try_emplace({2 * channel + (kind == Bus::EntersLoop), column}, buses.size());
    if (isNew)
      buses.push_back({channel, kind, to, to, to});
    Bus &bus = buses[entry->second];
    bus.left = std::min(bus.left, from);
    bus.right = std::max(bus.right, from);
    return entry->second;
  }

  void makeBuses() {
    for (auto [index, edge] : llvm::enumerate(graph.edges)) {
      float hop = columns.trunks[index] == kNone ? entryOf(index) : firstHopOf(index);
      uint32_t first = addRun(layers[edge.from] + 1, columns.firstHop(graph, index),
                              edge.back ? Bus::LeavesLoop : Bus::Forward, ports[index], hop);
      uint32_t second =
          columns.trunks[index] == kNone
              ? kNone
              : addRun(layers[edge.to], edge.to, edge.back ? Bus::EntersLoop : Bus::Forward, hop,
                       entryOf(index));
      busesOfEdges.emplace_back(first, second);
    }
  }

  /// Returns how many tracks each channel needs.
  std::vector<uint32_t> assignTracks() {
    std::vector<uint32_t> trackCounts(*llvm::max_element(layers) + 2);
    std::vector<Bus *> sorted;
    for (Bus &bus : buses)
      if (bus.left < bus.right)
        sorted.push_back(&bus);
    llvm::sort(sorted, [](const Bus *a, const Bus *b) { return a->sortKey() < b->sortKey(); });
    Skyline skyline;
    for (auto [index, bus] : llvm::enumerate(sorted)) {
      if (index > 0 && sorted[index - 1]->channel != bus->channel)
        skyline = {};
      Bus &placed = *bus;
      skyline.paint(
          std::lround(placed.left) - 2, std::lround(placed.right) + 2, index,
          [&](uint32_t other) { placed.track = std::max(placed.track, sorted[other]->track + 1); });
      trackCounts[placed.channel] = std::max(trackCounts[placed.channel], placed.track + 1);
    }
    return trackCounts;
  }

  void setDown(llvm::ArrayRef<uint32_t> trackCounts) {
    std::vector<float> heights(trackCounts.size());
    std::vector<float> homes(trackCounts.size());
    for (auto [node, layer, edges] : llvm::zip(graph.nodes, layers, outgoing)) {
      bool labelled =
          llvm::any_of(edges, [&](uint32_t e) { return !graph.edges[e].label.empty(); });
      heights[layer] = std::max(heights[layer], node.height + (labelled ? spacing : 0));
      if (node.home && node.home->layer == layer)
        homes[layer] = node.home->corner.y;
    }
    std::vector<float> tops;
    float y = graph.lanes.empty() ? 0 : metrics.lineHeight + metrics.padding;
    for (auto [tracks, height, home] : llvm::zip(trackCounts, heights, homes)) {
      bool isMargin = (tops.empty() || height == 0) && tracks == 0;
      float bottom = std::ceil(y + (isMargin ? spacing : spacing * (std::max(tracks, 1U) + 1.5F)));
      // Tracks crowd together rather than push a layer from its home.
      float pitch = std::floor((home - y - spacing) / (std::max(tracks, 1U) + 0.5F));
      bool crowds = home < bottom && pitch >= spacing / 4;
      channels.push_back(crowds ? Channel{y + pitch, pitch} : Channel{y + spacing, spacing});
      y = crowds ? home : std::max(bottom, home);
      tops.push_back(y);
      y += height;
    }
    for (auto [node, layer] : llvm::zip(graph.nodes, layers)) {
      node.y = tops[layer];
      node.layer = layer;
    }
    graph.height = y;
  }

  void route(uint32_t index) {
    Edge &edge = graph.edges[index];
    const Node &from = graph.nodes[edge.from];
    edge.trunk = columns.trunks[index] == kNone ? std::nullopt : std::optional(firstHopOf(index));
    edge.points = {{ports[index], from.y + from.height}};
    edge.labelAt = {ports[index] + spacing / 3, from.y + from.height + 1};
    for (uint32_t id : {busesOfEdges[index].first, busesOfEdges[index].second}) {
      if (id == kNone || buses[id].target == edge.points.back().x)
        continue;
      const Channel &channel = channels[buses[id].channel];
      float y = channel.firstTrack + buses[id].track * channel.pitch;
      edge.points.push_back({edge.points.back().x, y});
      edge.points.push_back({buses[id].target, y});
    }
    edge.points.push_back({entryOf(index), graph.nodes[edge.to].y});
  }

  Graph &graph;
  const Metrics &metrics;
  /// Between parallel lines, and the unit of all other gaps.
  float spacing;
  std::vector<llvm::SmallVector<uint32_t, 2>> outgoing;
  /// By node, without back edges.
  std::vector<uint32_t> incomingCounts;
  /// By edge: where it leaves its node.
  std::vector<float> ports;
  std::vector<uint32_t> layers;
  Columns columns;
  std::vector<Bus> buses;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> busIndices;
  std::vector<std::pair<uint32_t, uint32_t>> busesOfEdges;
  std::vector<Channel> channels;
};

} // namespace

void layOut(Graph &graph, const Metrics &metrics) {
  graph.width = graph.height = 0;
  if (!graph.nodes.empty())
    Router(graph, metrics).run();
}

} // namespace passlens::graph
