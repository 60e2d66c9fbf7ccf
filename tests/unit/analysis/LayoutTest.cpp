#include "core/graph/Changes.h"

#include <gtest/gtest.h>

#include <random>

namespace passlens::graph {
namespace {

Graph graphOf(size_t nodeCount, const std::vector<std::pair<uint32_t, uint32_t>> &edges) {
  Graph graph;
  graph.nodes.resize(nodeCount);
  for (auto [from, to] : edges)
    graph.edges.push_back({from, to});
  return graph;
}

/// Whether the box with corners `a` and `b` reaches inside a node.
bool enters(Point a, Point b, const Node &node) {
  return std::min(a.x, b.x) < node.x + node.width && std::max(a.x, b.x) > node.x &&
         std::min(a.y, b.y) < node.y + node.height && std::max(a.y, b.y) > node.y;
}

void checkEdge(const Graph &graph, const Edge &edge) {
  const Node &from = graph.nodes[edge.from];
  const Node &to = graph.nodes[edge.to];
  ASSERT_GE(edge.points.size(), 2U);
  Point start = edge.points.front();
  Point end = edge.points.back();
  ASSERT_TRUE(start.y == from.y + from.height && start.x > from.x && start.x < from.x + from.width);
  ASSERT_TRUE(end.y == to.y && end.x > to.x && end.x < to.x + to.width);
  ASSERT_EQ(edge.back, to.y <= from.y);
  Metrics metrics;
  Point labelEnd{edge.labelAt.x + edge.label.size() * metrics.characterWidth,
                 edge.labelAt.y + metrics.lineHeight};
  for (const Node &node : graph.nodes)
    ASSERT_FALSE(enters(edge.labelAt, labelEnd, node));
  for (size_t index = 1; index < edge.points.size(); ++index) {
    Point a = edge.points[index - 1];
    Point b = edge.points[index];
    ASSERT_TRUE(a.x == b.x || a.y == b.y);
    ASSERT_TRUE(b.x >= 0 && b.y >= 0 && b.x <= graph.width && b.y <= graph.height);
    for (const Node &node : graph.nodes)
      ASSERT_FALSE(enters(a, b, node));
  }
}

void check(const Graph &graph) {
  for (const Node &node : graph.nodes) {
    Point corner{node.x + node.width, node.y + node.height};
    ASSERT_TRUE(node.x >= 0 && node.y >= 0 && corner.x <= graph.width && corner.y <= graph.height);
    if (!graph.lanes.empty()) {
      const Lane &lane = graph.lanes[node.lane];
      ASSERT_TRUE(node.x >= lane.x && corner.x <= lane.x + lane.width);
    }
    for (const Node &other : graph.nodes)
      ASSERT_TRUE(&node == &other || !enters({node.x, node.y}, corner, other));
  }
  for (const Edge &edge : graph.edges)
    ASSERT_NO_FATAL_FAILURE(checkEdge(graph, edge));
}

// Random edges give irreducible loops, self loops, parallel edges and unreachable nodes.
Graph randomGraph(unsigned seed) {
  std::mt19937 random(seed);
  uint32_t count = 1 + random() % 40;
  Graph graph = graphOf(count, {});
  graph.lanes.resize(seed % 3 == 0 ? 1 + random() % 4 : 0);
  for (auto [index, node] : llvm::enumerate(graph.nodes)) {
    node.id = "@" + std::to_string(index);
    node.title.assign(random() % 60, 'x');
    node.lines.resize(random() % 6);
    node.lane = graph.lanes.empty() ? 0 : random() % graph.lanes.size();
  }
  for (uint32_t edges = random() % (3 * count); edges > 0; --edges) {
    uint32_t from = random() % count;
    uint32_t to = seed % 2 == 0 ? random() % count : (from + count + random() % 6 - 1) % count;
    graph.edges.push_back({from, to, std::string(random() % 8, 'y')});
  }
  return graph;
}

uint32_t noLine(uint32_t) { return ir::kNone; }

TEST(Layout, NothingOverlapsAndEveryEdgeIsDrawn) {
  Graph earlier;
  for (unsigned seed = 0; seed < 600; ++seed) {
    Graph graph = randomGraph(seed), near = graph;
    layOut(graph);
    ASSERT_NO_FATAL_FAILURE(check(graph)) << "seed " << seed;
    layOutNear(near, earlier, noLine);
    ASSERT_NO_FATAL_FAILURE(check(near)) << "near, seed " << seed;
    earlier = near;
  }
}

TEST(Layout, NodesStayWhenOthersShrink) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    Graph before = randomGraph(seed), after = before;
    layOut(before);
    for (size_t index = 1; index < after.nodes.size(); index += 4)
      after.nodes[index].lines.clear();
    layOutNear(after, before, noLine);
    for (auto [was, is] : llvm::zip(before.nodes, after.nodes))
      ASSERT_EQ(std::pair(was.x, was.y), std::pair(is.x, is.y)) << "seed " << seed;
  }
}

float centreOf(const Node &node) { return node.x + node.width / 2; }

TEST(Layout, ADiamondIsSymmetric) {
  Graph graph = graphOf(4, {{0, 1}, {0, 2}, {1, 3}, {2, 3}});
  layOut(graph);
  EXPECT_LT(graph.nodes[1].x, graph.nodes[2].x);
  EXPECT_EQ(centreOf(graph.nodes[0]), centreOf(graph.nodes[3]));
  EXPECT_EQ(centreOf(graph.nodes[1]) + centreOf(graph.nodes[2]), 2 * centreOf(graph.nodes[0]));
}

TEST(Layout, WhatFollowsALoopIsBelowItsBody) {
  Graph graph = graphOf(5, {{0, 1}, {1, 4}, {1, 2}, {2, 3}, {3, 1}});
  layOut(graph);
  EXPECT_TRUE(graph.edges[4].back);
  EXPECT_GT(graph.nodes[4].y, graph.nodes[3].y);
}

TEST(Layout, AChainWithAWeightAtEachLinkStaysNarrow) {
  constexpr uint32_t kLinks = 50;
  Graph graph = graphOf(3 * kLinks, {});
  for (uint32_t link = 0; link < kLinks; ++link) {
    uint32_t transpose = kLinks + link, product = 2 * kLinks + link;
    graph.nodes[link].kind = NodeKind::Input;
    graph.nodes[transpose].kind = graph.nodes[product].kind = NodeKind::Dispatch;
    graph.edges.push_back({link, transpose});
    graph.edges.push_back({transpose, product});
    if (link > 0)
      graph.edges.push_back({product - 1, product});
  }
  layOut(graph);
  EXPECT_LT(graph.width, 400);
}

TEST(Layout, ManyEarlyExitsDoNotWidenIt) {
  constexpr uint32_t kCount = 20000;
  Graph graph = graphOf(kCount + 1, {});
  for (uint32_t node = 0; node < kCount; ++node) {
    graph.edges.push_back({node, node + 1});
    graph.edges.push_back({node, kCount});
  }
  layOut(graph);
  EXPECT_LT(graph.width, 200);
}

} // namespace
} // namespace passlens::graph
