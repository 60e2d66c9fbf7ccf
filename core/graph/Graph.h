// A directed graph of boxes of text, and its layout. Document lines count from 0.
#pragma once

#include "core/ir/Document.h"

#include <optional>
#include <string>
#include <vector>

namespace passlens::graph {

/// y grows downwards.
struct Point {
  float x = 0;
  float y = 0;
};

/// Something that opens in place: a called function, or the rest of a long block.
struct Toggle {
  /// `@function` or a node's id. Empty if there is nothing to open.
  std::string name;
  bool open = false;
};

/// The room for its sign, at the end of a row.
constexpr size_t kToggleColumns = 3;

struct TextLine {
  /// Printable UTF-8, cut to the width limit.
  std::string text;
  /// The document's line, or kNone for a remark such as "… 12 more lines".
  uint32_t line = ir::kNone;
  Toggle toggle;
  /// An index of Graph::devices, or kNone.
  uint32_t device = ir::kNone;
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
  /// In a dataflow graph.
  Input,
  Output,
  Dispatch,
  Transfer,
  /// In a call graph.
  Function,
  Executable,
  Variant,
};

/// What a step did to a node. A removed one belongs to the earlier text, and so has no lines here.
enum class Mark : uint8_t { None, Added, Removed, Modified };

/// What a run did at a device switch.
enum class Outcome : uint8_t { Unknown, Taken, Skipped };

/// Where a node was in an earlier picture.
struct Home {
  uint32_t node = 0;
  Point corner;
  float centre = 0;
  uint32_t layer = 0;
  /// Set by layOut: it is as wide as it was, so others make way for it.
  bool firm = false;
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
  /// All the lines that it stands for, in order, whether it shows them or not.
  std::vector<uint32_t> sourceLines;
  /// An index of Graph::devices, or kNone.
  uint32_t device = ir::kNone;
  /// An index of Graph::lanes, if there are any.
  uint32_t lane = 0;
  Mark mark = Mark::None;
  Outcome outcome = Outcome::Unknown;
  /// layOut keeps it there if there is room.
  std::optional<Home> home;

  /// Set by layOut. The corner is the top left.
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
  uint32_t layer = 0;
};

enum class EdgeKind : uint8_t { Plain, True, False, Call, Removed };

/// One way out of a conditional op: 0 for true and 1 for false, or the index of a case.
struct Choice {
  ir::OpId op = ir::kNone;
  uint32_t index = 0;
};

struct Edge {
  /// Indices of nodes.
  uint32_t from = 0;
  uint32_t to = 0;
  std::string label;
  EdgeKind kind = EdgeKind::Plain;
  Choice choice;
  Outcome outcome = Outcome::Unknown;

  /// Where it passed layers by in an earlier picture, and where layOut has it do so.
  std::optional<float> trunkHome, trunk;

  /// Set by layOut: it closes a loop.
  bool back = false;
  /// Set by layOut: horizontal and vertical runs from the bottom of `from` to the top of `to`.
  std::vector<Point> points;
  /// Set by layOut: the top left of the label's one row.
  Point labelAt;
};

/// A strip from the top to the bottom, which holds its own nodes and no others.
struct Lane {
  std::string name;
  uint32_t device = ir::kNone;
  /// Set by layOut.
  float x = 0;
  float width = 0;
};

struct Graph {
  std::string name;
  /// The entry is first.
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Lane> lanes;
  /// The module's devices, by the alphabet, which is the same order at every step.
  std::vector<std::string> devices;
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

/// The node that stands for a line of the document, or kNone.
uint32_t nodeAtLine(const Graph &graph, uint32_t line);

} // namespace passlens::graph
