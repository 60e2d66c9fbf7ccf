#include "views/graph/Painter.h"

#include "views/code/CodeLine.h"
#include "views/ui/Frame.h"

#include <cfloat>

namespace passlens::views {

using namespace ui;

namespace {

constexpr float kLegibleZoom = GraphCamera::kLegibleZoom;

struct NodeStyle {
  Role role;
  llvm::StringRef word;
};

NodeStyle styleOf(const graph::Node &node) {
  static constexpr std::array<NodeStyle, 3> kMarks{
      {{Role::Added, "+ added"}, {Role::Removed, "− removed"}, {Role::Modified, "~ modified"}}};
  static constexpr std::array<NodeStyle, 12> kKinds{{{Role::Faint, ""},
                                                     {Role::Accent, "entry"},
                                                     {Role::Good, "exit"},
                                                     {Role::Error, "unreachable"},
                                                     {Role::Cpu, "callee"},
                                                     {Role::Accent, "argument"},
                                                     {Role::Good, ""},
                                                     {Role::Faint, ""},
                                                     {Role::BackEdge, ""},
                                                     {Role::Faint, ""},
                                                     {Role::Accent, "executable"},
                                                     {Role::Good, "variant"}}};
  return node.mark == graph::Mark::None ? kKinds[static_cast<size_t>(node.kind)]
                                        : kMarks[static_cast<size_t>(node.mark) - 1];
}

Role roleOf(const graph::Edge &edge) {
  static constexpr std::array kRoles{Role::Edge, Role::Good, Role::Removed, Role::Cpu, Role::Faint};
  return edge.back && edge.kind != graph::EdgeKind::Removed
             ? Role::BackEdge
             : kRoles[static_cast<size_t>(edge.kind)];
}

CodeLine::Grid gridAt(Point origin, const GraphCamera &camera) {
  return {origin, kGraphMetrics.characterWidth * camera.scale(),
          kGraphMetrics.lineHeight * camera.scale(), codeFontAt(camera.zoom())};
}

} // namespace

void GraphPainter::draw() const {
  for (const graph::Lane &lane : shown.graph.lanes)
    drawLane(lane);
  // Edges can share a line, and the path that was taken should show there.
  for (bool taken : {false, true})
    for (const graph::Edge &edge : shown.graph.edges)
      if ((edge.outcome == graph::Outcome::Taken) == taken)
        drawEdge(edge);
  for (auto [index, node] : llvm::enumerate(shown.graph.nodes))
    if (camera.boxOf(node).overlaps(camera.canvas))
      drawNode(node, index == selectedNode);
  for (const graph::Lane &lane : shown.graph.lanes)
    drawLaneName(lane);
}

Role GraphPainter::colorOf(uint32_t device) const {
  return device == ir::kNone ? Role::Faint : shown.deviceColors[device];
}

Role GraphPainter::colorOf(const graph::Node &node) const {
  bool byDevice = node.device != ir::kNone && node.kind != graph::NodeKind::Unreachable;
  return byDevice ? colorOf(node.device) : styleOf(node).role;
}

void GraphPainter::drawLane(const graph::Lane &lane) const {
  fill({camera.toScreen({lane.x + 2, 0}).x, camera.canvas.top,
        camera.toScreen({lane.x + lane.width - 2, 0}).x, camera.canvas.bottom},
       {colorOf(lane.device), 0.07f});
}

void GraphPainter::drawLaneName(const graph::Lane &lane) const {
  Rect bar{std::max(camera.canvas.left, camera.toScreen({lane.x + 2, 0}).x), camera.canvas.top,
           std::min(camera.canvas.right, camera.toScreen({lane.x + lane.width - 2, 0}).x),
           camera.canvas.top + em(1.4f)};
  if (bar.width() < em(1))
    return;
  fill(bar, Role::Editor);
  fill(bar, {colorOf(lane.device), 0.2f});
  text(bar, lane.name, {colorOf(lane.device), Font::Bold, Align::Center});
}

void GraphPainter::drawEdge(const graph::Edge &edge) const {
  llvm::SmallVector<Point> points;
  Rect bounds{FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX};
  for (graph::Point point : edge.points) {
    Point p = points.emplace_back(camera.toScreen(point));
    bounds = {std::min(bounds.left, p.x), std::min(bounds.top, p.y), std::max(bounds.right, p.x),
              std::max(bounds.bottom, p.y)};
  }
  if (!bounds.inset(-em(16), -em(2)).overlaps(camera.canvas) ||
      bounds.width() + bounds.height() < 2)
    return;
  Role role = roleOf(edge);
  Paint paint{role, edge.outcome == graph::Outcome::Skipped ? 0.35f : 0.9f};
  float weight = edge.outcome == graph::Outcome::Taken ? 2.5f : 1, scale = camera.scale();
  if (camera.zoom() < kLegibleZoom)
    return path(points, paint, weight * hairline(), 0);
  float head = std::max(6 * hairline(), 9 * scale);
  Point tip = points.back();
  points.back().y -= head - 1;
  path(points, paint, weight * std::max(hairline() * 1.25f, 1.6f * scale), 8 * scale);
  triangle(tip, {tip.x - head / 2, tip.y - head}, {tip.x + head / 2, tip.y - head}, paint);
  CodeLine(edge.label, role).draw(gridAt(camera.toScreen(edge.labelAt), camera));
}

void GraphPainter::drawNode(const graph::Node &node, bool selected) const {
  Rect box = camera.boxOf(node);
  bool marked = node.mark != graph::Mark::None;
  Role border = selected ? Role::Text : marked ? styleOf(node).role : colorOf(node);
  if (camera.zoom() < kLegibleZoom / 3)
    return fill(box, border);

  float rounding = 6 * camera.scale();
  fill(box, Role::Editor, rounding);
  {
    Clip clip(node.lines.empty() ? box
                                 : Rect(box).cutTop(std::round(camera.rowOf(node, 1).top - box.top -
                                                               rounding / 2)));
    fill(box, {colorOf(node), 0.2f}, rounding);
  }
  for (size_t row = 1; row <= node.lines.size(); ++row)
    if (camera.rowOf(node, row).overlaps(camera.canvas))
      drawRow(node, row);
  drawTitle(node);
  if (node.mark == graph::Mark::Removed || node.outcome == graph::Outcome::Skipped)
    fill(box, {Role::Editor, 0.45f}, rounding);
  outline(box, {border, selected || marked ? 1 : 0.7f}, rounding,
          (selected || marked ? 2 : 1) * hairline());
}

void GraphPainter::drawTitle(const graph::Node &node) const {
  Rect box = camera.boxOf(node);
  if (camera.zoom() < kLegibleZoom) {
    // From afar, the name alone is written over the whole box.
    if (box.height() >= em(0.9f) && box.width() >= em(2.5f))
      text(box.inset(em(0.15f), 0), node.title, {Role::Text, Font::Small, Align::Center});
    return;
  }
  Rect row = camera.rowOf(node, 0).inset(kGraphMetrics.padding * camera.scale(), 0);
  CodeLine title(node.title);
  CodeLine::Grid grid = gridAt({row.left, row.top}, camera);
  title.draw(grid);
  NodeStyle style = styleOf(node);
  if (node.mark == graph::Mark::None && node.outcome != graph::Outcome::Unknown &&
      style.word.empty())
    style = {Role::Weak, node.outcome == graph::Outcome::Taken ? "ran" : "did not run"};
  CodeLine word(style.word.str(), style.role);
  grid.origin.x = row.right - word.columnCount() * grid.columnWidth;
  bool fits = grid.origin.x > row.left + (title.columnCount() + 1) * grid.columnWidth;
  // A mark must show, so it goes above a box that has no room for it.
  if (!fits)
    grid.origin.y = box.top - grid.rowHeight;
  if (fits || node.mark != graph::Mark::None)
    word.draw(grid);
}

void GraphPainter::drawRow(const graph::Node &node, size_t row) const {
  const graph::TextLine &line = node.lines[row - 1];
  Rect box = camera.rowOf(node, row);
  float padding = kGraphMetrics.padding * camera.scale();
  if (line.line == selectedLine && line.line != ir::kNone)
    fill(box, Role::TextSelection);
  if (line.device != ir::kNone)
    fill(Rect(box).cutLeft(std::max(padding / 2, 2 * hairline())), colorOf(line.device));
  box = box.inset(padding, 0);
  CodeLine::Grid grid = gridAt({box.left, box.top}, camera);
  if (camera.zoom() < kLegibleZoom)
    return fill(box.inset(0, box.height() / 4).cutLeft(line.text.size() * grid.columnWidth),
                {Role::Faint, 0.25f});
  (line.line == ir::kNone ? CodeLine(line.text, Role::Faint) : CodeLine(line.text)).draw(grid);
  grid.origin.x = box.right - graph::kToggleColumns * grid.columnWidth + padding / 2;
  if (!line.toggle.name.empty())
    CodeLine(line.toggle.open ? "[-]" : "[+]", Role::Accent).draw(grid);
}

void GraphPainter::drawMinimap(Rect map) const {
  Panel panel("minimap", map, Role::Panel);
  const graph::Graph &graph = shown.graph;
  auto shrink = [&](graph::Point from, graph::Point to) {
    Point ratio{map.width() / graph.width, map.height() / graph.height};
    Rect box{map.left + std::floor(from.x * ratio.x), map.top + std::floor(from.y * ratio.y),
             map.left + std::floor(to.x * ratio.x), map.top + std::floor(to.y * ratio.y)};
    return Rect::sized(box.left, box.top, std::max(box.width(), 1.0f),
                       std::max(box.height(), 1.0f));
  };
  Rect last;
  for (auto [index, node] : llvm::enumerate(graph.nodes)) {
    Rect box = shrink({node.x, node.y}, {node.x + node.width, node.y + node.height});
    bool stands = index == selectedNode || node.mark != graph::Mark::None;
    // In a large graph many nodes fall on the same pixels.
    if (stands || box.top != last.top || box.left < last.left || box.right > last.right)
      fill(last = box, index == selectedNode ? Paint(Role::Text)
                       : stands              ? Paint(styleOf(node).role)
                                             : Paint(colorOf(node), 0.6f));
  }
  Rect seen = shrink(camera.toGraph({camera.canvas.left, camera.canvas.top}),
                     camera.toGraph({camera.canvas.right, camera.canvas.bottom}));
  fill(seen, {Role::Accent, 0.15f});
  outline(seen, Role::Accent);
  outline(map, Role::StrongBorder);
}

} // namespace passlens::views
