// A directed graph of boxes of text, and its layout. Document lines count from 0.
#pragma once

#include "core/ir/Document.h"

#include <string>
#include <vector>

namespace passlens::graph {

/// y grows downwards.
struct Point {
  float x = 0;
  float y = 0;
};

struct TextLine {
  /// Printable UTF-8, cut to the width limit.
  std::string text;
  /// The document's line, or kNone for a remark such as "… 12 more lines".
  uint32_t line = ir::kNone;
};

enum class NodeKind : uint8_t {
  Plain,
  Entry,
  /// Leaves the function.
  Exit,
  /// Ends in an `unreachable` op, or cannot be reached from the entry.
  Unreachable,
  /// The body of an outlined function, shown beside its call.
  Callee,
};

struct Node {
  /// Unique in the graph.
  std::string id;
  /// The first row of the box: a block's label and arguments, say.
  std::string title;
  std::vector<TextLine> lines;
  NodeKind kind = NodeKind::Plain;
  /// How many structured ops, such as `scf.if`, are around it.
  uint32_t depth = 0;
  /// Where it starts in the document.
  uint32_t line = ir::kNone;
  /// The function that a Callee shows.
  std::string symbol;

  /// Set by layOut. The corner is the top left.
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
};

enum class EdgeKind : uint8_t { Plain, True, False, Call };

struct Edge {
  /// Indices of nodes.
  uint32_t from = 0;
  uint32_t to = 0;
  std::string label;
  EdgeKind kind = EdgeKind::Plain;

  /// Set by layOut: it closes a loop.
  bool back = false;
  /// Set by layOut: horizontal and vertical runs from the bottom of `from` to the top of `to`.
  std::vector<Point> points;
  /// Set by layOut: the top left of the label's one row.
  Point labelAt;
};

struct Graph {
  std::string name;
  /// The entry is first.
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  /// Set by layOut. Everything lies between (0, 0) and this.
  float width = 0;
  float height = 0;
};

/// The size of monospaced text. Row N of a node (the title is row 0) has its top left at
/// (x + padding, y + padding + N * lineHeight).
struct Metrics {
  float characterWidth = 7.25F;
  float lineHeight = 16;
  float padding = 8;
};

/// Sizes and places the nodes in layers, and routes the edges around them.
void layOut(Graph &graph, const Metrics &metrics = {});

} // namespace passlens::graph
