#include "views/panels/GraphView.h"

#include "views/Format.h"
#include "views/States.h"
#include "views/code/CodeLine.h"

#include "llvm/Support/FormatVariadic.h"

#include <cfloat>

namespace passlens::views {

using namespace ui;

namespace {

constexpr float kSmallestZoom = 0.002f, kLargestZoom = 2;
/// Text is left out below the first, and a graph opens at no less than the second.
constexpr float kLegibleZoom = 0.3f, kComfortableZoom = 0.75f;

struct NodeStyle {
  Role role;
  llvm::StringRef word;
};

NodeStyle styleOf(graph::NodeKind kind) {
  switch (kind) {
  case graph::NodeKind::Entry:
    return {Role::Accent, "entry"};
  case graph::NodeKind::Exit:
    return {Role::Good, "exit"};
  case graph::NodeKind::Unreachable:
    return {Role::Error, "unreachable"};
  case graph::NodeKind::Callee:
    return {Role::Cpu, "callee"};
  case graph::NodeKind::Plain:
    break;
  }
  return {Role::Faint, ""};
}

Role roleOf(const graph::Edge &edge) {
  if (edge.back)
    return Role::BackEdge;
  switch (edge.kind) {
  case graph::EdgeKind::True:
    return Role::Good;
  case graph::EdgeKind::False:
    return Role::Removed;
  case graph::EdgeKind::Call:
    return Role::Cpu;
  case graph::EdgeKind::Plain:
    break;
  }
  return Role::Edge;
}

const std::string &symbolOf(const FunctionGraph &function) {
  static const std::string none;
  return function.functions.empty() ? none : function.functions[function.shown].symbol;
}

} // namespace

void GraphView::draw(Rect area, const Context &context) {
  Loaded<FunctionGraph> loaded =
      context.model.graph(context.selection.step, context.selection.symbol);
  if (!await(loaded, "Laying out the graph…", area, context))
    return;
  if (const auto &next = loaded.value; next != shown) {
    if (!shown || symbolOf(*shown) != symbolOf(*next)) {
      steered = false;
      selectedNode.clear();
    }
    shown = next;
    functions.itemsChanged();
  }
  if (shown->functions.empty())
    return EmptyState{Icon::Graph, "No function to draw",
                      "This step's IR has no function with a body."}
        .draw(area, context);
  drawFunctions(context.pane("functions", area, Edge::Right, symbolListEms(area)), context);

  Panel panel("graph", area);
  drawHeader(headerBar(area), context);
  canvas = area;
  Clip clip(canvas);
  fill(canvas, {Role::Bar, 0.6f});
  moveCamera(context);
  Interaction mouse = interact("canvas", canvas);
  if (mouse.held && !mouse.pressed)
    panBy(mousePosition().x - lastMouse.x, mousePosition().y - lastMouse.y);
  lastMouse = mousePosition();
  if (mouse.hovered)
    pointAt(mouse, context);

  for (const graph::Edge &edge : shown->graph.edges)
    drawEdge(edge);
  for (const graph::Node &node : shown->graph.nodes)
    if (boxOf(node).overlaps(canvas))
      drawNode(node, node.id == selectedNode);
}

void GraphView::drawFunctions(Rect area, const Context &context) {
  auto picked = functions.draw(
      area, "Filter functions", shown->functions.size(), shown->shown, [&](size_t index) {
        const graph::Drawable &function = shown->functions[index];
        return SymbolList::Item{function.symbol,
                                function.hasDeviceSwitch  ? Icon::Chip
                                : function.blockCount > 1 ? Icon::Graph
                                                          : Icon::Code,
                                0, formatShortCount(function.blockCount),
                                formatCount(function.blockCount, "block") +
                                    (function.hasDeviceSwitch ? ", with a device switch" : "")};
      });
  if (picked)
    context.request(PickSymbol{shown->functions[*picked].symbol});
}

void GraphView::drawHeader(Rect bar, const Context &context) {
  context.iconButton(Command::FitGraph, bar, Align::Right);
  context.iconButton(Command::Magnify, bar, Align::Right);
  context.iconButton(Command::Shrink, bar, Align::Right);
  bar.cutRight(em(0.3f));
  textIn(bar, llvm::formatv("{0:F0}%", zoom * 100).str(), {Role::Weak, Font::Small, Align::Right},
         em(1));
  std::string name = "@" + formatSymbol(symbolOf(*shown));
  std::string size = formatCount(shown->graph.nodes.size(), "block") + " · " +
                     formatCount(shown->graph.edges.size(), "edge");
  text(
      bar.cutLeft(std::min(textWidth(name, Font::Bold),
                           std::max(em(6), bar.width() - textWidth(size, Font::Small) - em(0.8f)))),
      name, {Role::Text, Font::Bold, Align::Left, Cut::Middle});
  bar.cutLeft(em(0.8f));
  textIn(bar, size, {Role::Weak, Font::Small}, em(1));
  if (llvm::StringRef hint = "Double-click a block to see its IR";
      textWidth(hint, Font::Small) < bar.width())
    text(bar, hint, {Role::Faint, Font::Small, Align::Right});
}

void GraphView::moveCamera(const Context &context) {
  if (context.got(Command::FitGraph)) {
    fit(kSmallestZoom);
    steered = true;
  } else if (!steered) {
    fit(kComfortableZoom);
  }
  Point wheel = wheelOver(canvas);
  if (wheel.y != 0)
    zoomAround(mousePosition(), std::pow(1.15f, wheel.y));
  if (context.got(Command::Magnify) || context.got(Command::Shrink))
    zoomAround(canvas.center(), context.got(Command::Magnify) ? 1.25f : 0.8f);
  panBy((wheel.x + context.got(Command::PanLeft) - context.got(Command::PanRight)) * em(4),
        (context.got(Command::LineUp) - context.got(Command::LineDown)) * em(4) +
            (context.got(Command::PageUp) - context.got(Command::PageDown)) * canvas.height() *
                0.85f);
}

void GraphView::panBy(float x, float y) {
  pan = {pan.x + x, pan.y + y};
  steered |= x != 0 || y != 0;
}

void GraphView::pointAt(Interaction mouse, const Context &context) {
  auto node = llvm::find_if(shown->graph.nodes, [&](const graph::Node &each) {
    return boxOf(each).contains(mousePosition());
  });
  if (mouse.pressed)
    selectedNode = node == shown->graph.nodes.end() ? "" : node->id;
  Loaded<ParsedIr> source = context.model.ir(context.selection.step);
  bool current =
      context.model.graph(context.selection.step, context.selection.symbol).ready() == shown.get();
  if (node == shown->graph.nodes.end() || !source.ready() || !current)
    return;
  float row = ((mousePosition().y - boxOf(*node).top) / scale() - kGraphMetrics.padding * 1.3f) /
              kGraphMetrics.lineHeight;
  uint32_t line = row < 1 || row >= node->lines.size() + 1
                      ? node->line
                      : node->lines[static_cast<size_t>(row) - 1].line;
  if (line == ir::kNone)
    line = node->line;
  if (line == ir::kNone)
    return;
  if (mouse.doubleClicked)
    context.request(GoToLine{context.selection.step, line});
  // Boxes cut their lines short.
  tooltip(llvm::StringRef(source.value->shownLine(line)).ltrim());
}

void GraphView::fit(float smallest) {
  const graph::Graph &graph = shown->graph;
  Rect room = canvas.inset(em(1), em(1));
  zoom = 1;
  zoom = std::clamp(
      std::min(room.width() / (graph.width * scale()), room.height() / (graph.height * scale())),
      smallest, 1.0f);
  // Text is sharp where a column is a whole number of pixels.
  if (zoom >= kComfortableZoom)
    zoom = std::floor(zoom * codeColumnWidth()) / codeColumnWidth();
  float width = graph.width * scale(), height = graph.height * scale();
  pan = {(canvas.width() - width) / 2, std::max(em(1), (canvas.height() - height) / 2)};
  if (width > canvas.width() && !graph.nodes.empty()) {
    const graph::Node &entry = graph.nodes.front();
    pan.x = std::clamp(canvas.width() / 2 - (entry.x + entry.width / 2) * scale(),
                       canvas.width() - width - em(1), em(1));
  }
}

void GraphView::zoomAround(Point fixed, float factor) {
  factor = std::clamp(zoom * factor, kSmallestZoom, kLargestZoom) / zoom;
  zoom *= factor;
  fixed = {fixed.x - canvas.left, fixed.y - canvas.top};
  pan = {fixed.x - (fixed.x - pan.x) * factor, fixed.y - (fixed.y - pan.y) * factor};
  steered = true;
}

float GraphView::scale() const { return zoom * codeColumnWidth() / kGraphMetrics.characterWidth; }

Point GraphView::toScreen(graph::Point point) const {
  return {std::round(canvas.left + pan.x + point.x * scale()),
          std::round(canvas.top + pan.y + point.y * scale())};
}

Rect GraphView::boxOf(const graph::Node &node) const {
  Point corner = toScreen({node.x, node.y});
  return Rect::sized(corner.x, corner.y, std::ceil(node.width * scale()),
                     std::ceil(node.height * scale()));
}

void GraphView::drawEdge(const graph::Edge &edge) const {
  if (edge.points.size() < 2)
    return;
  llvm::SmallVector<Point> points;
  Rect bounds{FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX};
  for (graph::Point point : edge.points) {
    Point p = points.emplace_back(toScreen(point));
    bounds = {std::min(bounds.left, p.x), std::min(bounds.top, p.y), std::max(bounds.right, p.x),
              std::max(bounds.bottom, p.y)};
  }
  if (!bounds.inset(-em(16), -em(2)).overlaps(canvas))
    return;
  Role role = roleOf(edge);
  if (zoom < kLegibleZoom)
    return path(points, role, hairline(), 0);
  float head = std::max(6 * hairline(), 9 * scale());
  Point tip = points.back();
  points.back().y -= head - 1;
  path(points, {role, 0.9f}, std::max(hairline() * 1.25f, 1.6f * scale()), 8 * scale());
  triangle(tip, {tip.x - head / 2, tip.y - head}, {tip.x + head / 2, tip.y - head}, role);
  CodeLine(edge.label, role)
      .draw({toScreen(edge.labelAt), kGraphMetrics.characterWidth * scale(),
             kGraphMetrics.lineHeight * scale(), codeFontAt(zoom)});
}

void GraphView::drawNode(const graph::Node &node, bool selected) const {
  Rect box = boxOf(node);
  NodeStyle style = styleOf(node.kind);
  if (zoom < kLegibleZoom / 3)
    return fill(box, selected ? Role::Text : style.role);

  float padding = kGraphMetrics.padding * scale(), rounding = 6 * scale();
  CodeLine::Grid grid{{box.left + padding, box.top + padding / 2},
                      kGraphMetrics.characterWidth * scale(),
                      kGraphMetrics.lineHeight * scale(),
                      codeFontAt(zoom)};
  fill(box, Role::Editor, rounding);
  {
    Rect title = Rect(box).cutTop(node.lines.empty() ? box.height()
                                                     : std::round(grid.rowHeight + padding * 0.8f));
    Clip clip(title);
    fill(box, {style.role, 0.2f}, rounding);
  }
  outline(box, selected ? Role::Text : Paint(style.role, 0.7f), rounding,
          selected ? 2 * hairline() : hairline());

  if (zoom >= kLegibleZoom) {
    CodeLine title(node.title);
    title.draw(grid);
    float left = box.right - padding - style.word.size() * grid.columnWidth;
    if (left > grid.origin.x + (title.columnCount() + 1) * grid.columnWidth)
      CodeLine(style.word.str(), style.role)
          .draw({{left, grid.origin.y}, grid.columnWidth, grid.rowHeight, grid.font});
  }
  grid.origin.y += padding * 0.8f;
  for (const graph::TextLine &line : node.lines) {
    grid.origin.y += grid.rowHeight;
    if (zoom < kLegibleZoom)
      fill(Rect::sized(grid.origin.x, grid.origin.y + grid.rowHeight / 4,
                       std::min(line.text.size() * grid.columnWidth, box.width() - 2 * padding),
                       grid.rowHeight / 2),
           {Role::Faint, 0.5f});
    else
      (line.line == ir::kNone ? CodeLine(line.text, Role::Faint) : CodeLine(line.text)).draw(grid);
  }
}

} // namespace passlens::views
