#include "views/panels/GraphView.h"

#include "views/Format.h"
#include "views/States.h"
#include "views/graph/Painter.h"

#include "llvm/Support/FormatVariadic.h"

namespace passlens::views {

using namespace ui;
using ir::kNone;

namespace {

struct KindInfo {
  llvm::StringRef label, tip, noun;
};

constexpr std::array<KindInfo, 3> kKinds{
    {{"Blocks", "The function's control flow", "block"},
     {"Data", "Its dispatches and transfers, with a lane for each device", "op"},
     {"Calls", "The module's calls, down to executables and their variants", "symbol"}}};

std::string describeSize(const FunctionGraph &shown) {
  const graph::Graph &graph = shown.graph;
  auto marked = [&](graph::Mark mark) {
    return llvm::count_if(graph.nodes, [&](const graph::Node &node) { return node.mark == mark; });
  };
  size_t added = marked(graph::Mark::Added), removed = marked(graph::Mark::Removed);
  size_t edges = llvm::count_if(
      graph.edges, [](const graph::Edge &edge) { return edge.kind != graph::EdgeKind::Removed; });
  return formatCount(graph.nodes.size() - removed, kKinds[static_cast<size_t>(shown.kind)].noun) +
         " · " + formatCount(edges, "edge") + (added ? " · +" + formatCount(added) : "") +
         (removed ? " · −" + formatCount(removed) : "");
}

/// The function that holds a line, or null.
const graph::Drawable *functionAt(const FunctionGraph &shown, const ir::Document &document,
                                  uint32_t line) {
  auto found = llvm::find_if(shown.functions, [&](const graph::Drawable &function) {
    return document.ops[function.op].firstLine <= line &&
           line <= document.ops[function.op].lastLine;
  });
  return found == shown.functions.end() ? nullptr : &*found;
}

} // namespace

void GraphView::draw(Rect area, const Context &context) {
  Loaded<FunctionGraph> loaded =
      context.model.graph(context.selection.step, context.selection.graph);
  if (!await(loaded, "Laying out the graph…", area, context))
    return;
  if (loaded.value != shown && (!loaded.working || !shown))
    switchGraph(loaded.value, context);
  if (shown->functions.empty())
    return EmptyState{Icon::Graph, "No function to draw",
                      "This step's IR has no function with a body."}
        .draw(area, context);
  // Null while the picture is still that of another step.
  const ParsedIr *source =
      loaded.working ? nullptr : context.model.ir(context.selection.step).ready();
  if (hasRoomForSymbols(area))
    drawFunctions(context.innerPane("functions", area, Edge::Right, symbolListEms(area)), source,
                  context);

  Panel panel("graph", area);
  drawHeader(headerBar(area), context);
  if (shown->graph.nodes.empty())
    return EmptyState{Icon::Graph, "No data flows here",
                      "This function has no dispatch, transfer or tensor op."}
        .draw(area, context);
  camera.canvas = area;
  Clip clip(area);
  fill(area, {Role::Bar, 0.6f});
  moveCamera(context);
  if (source)
    followCursor(*source, context);

  std::optional<Rect> map = placeMinimap();
  if (map && interact("minimap", *map).held)
    camera.centreOn({std::clamp((mousePosition().x - map->left) / map->width(), 0.0f, 1.0f) *
                         shown->graph.width,
                     std::clamp((mousePosition().y - map->top) / map->height(), 0.0f, 1.0f) *
                         shown->graph.height});
  Interaction mouse = interact("canvas", area);
  if (mouse.held && !mouse.pressed)
    camera.panBy(mousePosition().x - lastMouse.x, mousePosition().y - lastMouse.y);
  lastMouse = mousePosition();
  if (mouse.hovered && source)
    pointAt(mouse, *source, context);

  GraphPainter painter{*shown, camera, selectedNode, source ? cursor.value_or(kNone) : kNone};
  painter.draw();
  if (map)
    painter.drawMinimap(*map);
}

void GraphView::switchGraph(std::shared_ptr<const FunctionGraph> next, const Context &context) {
  bool continues = shown && shown->showsSameAs(*next);
  bool stepped = continues && shown->printer != next->printer;
  shown = std::move(next);
  functions.itemsChanged();
  uint32_t formerSelection = std::exchange(selectedNode, kNone);
  // The selected node holds the picture in place, or else an unchanged one in view.
  const graph::Node *anchor = nullptr;
  auto distance = [&](const graph::Node &node) {
    const graph::Home &home = *node.home;
    bool isAway = !camera.canvas.contains(camera.toScreen({home.centre, home.corner.y}));
    return std::tuple(home.node != formerSelection, isAway, node.mark != graph::Mark::None,
                      !home.firm, std::hypot(home.corner.x - node.x, home.corner.y - node.y));
  };
  for (auto [index, node] : llvm::enumerate(shown->graph.nodes)) {
    if (!continues || !node.home)
      continue;
    if (node.home->node == formerSelection)
      selectedNode = index;
    if (!anchor || distance(node) < distance(*anchor))
      anchor = &node;
  }
  camera.steered = anchor != nullptr;
  if (anchor)
    camera.panBy((anchor->home->centre - anchor->x - anchor->width / 2) * camera.scale(),
                 (anchor->home->corner.y - anchor->y) * camera.scale());
  if (stepped || !continues)
    cursor.reset();
  if (selectedNode == kNone || context.selection.cursor)
    return;
  if (const graph::Node &node = shown->graph.nodes[selectedNode]; node.line != kNone) {
    cursor = node.line;
    context.request(SelectLine{context.selection.step, node.line});
  }
}

void GraphView::followCursor(const ParsedIr &source, const Context &context) {
  if (!context.selection.cursor ||
      std::exchange(cursor, context.selection.cursor) == context.selection.cursor)
    return;
  selectedNode = graph::nodeAtLine(shown->graph, *cursor);
  const graph::Drawable *function = functionAt(*shown, *source.document, *cursor);
  if (selectedNode == kNone && shown->kind == graph::Kind::Calls) {
    // A kernel belongs to the variant or executable above it.
    for (auto [index, node] : llvm::enumerate(shown->graph.nodes))
      if (function && node.line <= *cursor &&
          (selectedNode == kNone || node.line > shown->graph.nodes[selectedNode].line))
        selectedNode = index;
  } else if (selectedNode == kNone && function && function->symbol != shown->symbol) {
    context.request(PickSymbol{function->symbol, /*keepsCursor=*/true});
  }
  if (selectedNode == kNone)
    return;
  const graph::Node &node = shown->graph.nodes[selectedNode];
  auto row =
      llvm::find_if(node.lines, [&](const graph::TextLine &each) { return each.line == *cursor; });
  camera.reveal(node, row == node.lines.end() ? 0 : row - node.lines.begin() + 1);
  bool isHidden = row == node.lines.end() && llvm::binary_search(node.sourceLines, *cursor);
  if (isHidden && shown->kind == graph::Kind::ControlFlow &&
      !context.selection.graph.toggled.contains(node.id)) {
    context.request(ToggleInGraph{node.id});
    cursor.reset();
  }
}

void GraphView::drawFunctions(Rect area, const ParsedIr *source, const Context &context) {
  std::optional<size_t> current;
  for (auto [index, function] : llvm::enumerate(shown->functions))
    if (function.symbol == shown->symbol)
      current = index;
  auto picked =
      functions.draw(area, "Filter functions", shown->functions.size(), current, [&](size_t index) {
        const graph::Drawable &function = shown->functions[index];
        return SymbolList::Item{function.symbol,
                                function.hasDeviceSwitch  ? Icon::Chip
                                : function.blockCount > 1 ? Icon::Graph
                                                          : Icon::Code,
                                0, formatShortCount(function.blockCount),
                                formatCount(function.blockCount, "block") +
                                    (function.hasDeviceSwitch ? ", with a device switch" : "")};
      });
  if (!picked)
    return;
  context.request(PickSymbol{shown->functions[*picked].symbol});
  if (source && shown->kind == graph::Kind::Calls)
    context.request(SelectLine{context.selection.step,
                               source->document->ops[shown->functions[*picked].op].firstLine});
}

void GraphView::drawHeader(Rect bar, const Context &context) {
  for (auto [index, kind] : llvm::enumerate(kKinds)) {
    Button button{.label = kind.label,
                  .look = Button::Look::Flat,
                  .on = index == static_cast<size_t>(context.selection.graph.kind),
                  .tip = kind.tip,
                  .key = info(Command::NextGraphKind).key};
    if (button.drawIn({"kind", index}, bar))
      context.request(static_cast<graph::Kind>(index));
  }
  if (context.got(Command::NextGraphKind))
    context.request(static_cast<graph::Kind>(
        (static_cast<size_t>(context.selection.graph.kind) + 1) % kKinds.size()));
  bool isWide = bar.width() > em(26);
  for (Command command :
       {Command::Find, Command::TidyGraph, Command::FitGraph, Command::Magnify, Command::Shrink})
    if (isWide || command == Command::FitGraph)
      context.iconButton(command, bar, Align::Right);
  if (!isWide)
    context.iconButton(Command::GoToSymbol, bar, Align::Right);
  bar = bar.inset(em(0.4f), 0);
  if (bar.width() > em(14))
    textIn(bar, llvm::formatv("{0:F0}%", camera.zoom() * 100).str(),
           {Role::Weak, Font::Small, Align::Right}, em(1));
  std::string size = describeSize(*shown);
  if (!shown->symbol.empty()) {
    std::string name = "@" + formatSymbol(shown->symbol);
    text(bar.cutLeft(
             std::min(textWidth(name, Font::Bold),
                      std::max(em(6), bar.width() - textWidth(size, Font::Small) - em(0.8f)))),
         name, {Role::Text, Font::Bold, Align::Left, Cut::Middle});
    bar.cutLeft(em(0.8f));
  }
  if (bar.width() > em(4))
    textIn(bar, size, {Role::Weak, Font::Small}, em(1));
  bool ran =
      !shown->graph.nodes.empty() && shown->graph.nodes.front().outcome == graph::Outcome::Taken;
  if (llvm::StringRef hint = ran ? "Bold: the run's path" : "Double-click a block to see its IR";
      textWidth(hint, Font::Small) < bar.width())
    text(bar, hint, {Role::Faint, Font::Small, Align::Right});
}

void GraphView::moveCamera(const Context &context) {
  if (context.got(Command::FitGraph)) {
    camera.fit(shown->graph, GraphCamera::kSmallestZoom);
    camera.steered = true;
  } else if (!camera.steered) {
    // Smaller text is worth it only if the whole graph then shows.
    constexpr float kSmallestOpeningZoom = 0.55f;
    camera.fit(shown->graph, GraphCamera::kSmallestZoom);
    if (camera.zoom() < kSmallestOpeningZoom)
      camera.fit(shown->graph, GraphCamera::kComfortableZoom);
  }
  Point wheel = wheelOver(camera.canvas);
  if (wheel.y != 0)
    camera.zoomAround(mousePosition(), std::pow(1.15f, wheel.y));
  if (context.got(Command::Magnify) || context.got(Command::Shrink))
    camera.zoomAround(camera.canvas.center(), context.got(Command::Magnify) ? 1.25f : 0.8f);
  camera.panBy((wheel.x + context.got(Command::PanLeft) - context.got(Command::PanRight)) * em(4),
               (context.got(Command::LineUp) - context.got(Command::LineDown)) * em(4) +
                   (context.got(Command::PageUp) - context.got(Command::PageDown)) *
                       camera.canvas.height() * 0.85f);
}

std::optional<Rect> GraphView::placeMinimap() const {
  const graph::Graph &graph = shown->graph;
  if (camera.canvas.contains(camera.toScreen({0, 0})) &&
      camera.canvas.contains(camera.toScreen({graph.width, graph.height})))
    return std::nullopt;
  float side = std::min(em(9), camera.canvas.height() / 3),
        longest = std::max(graph.width, graph.height);
  return camera.canvas.inset(em(0.5f), em(0.5f))
      .cutRight(std::round(std::max(em(2.5f), side * graph.width / longest)))
      .cutBottom(std::round(std::max(em(2.5f), side * graph.height / longest)));
}

void GraphView::pointAt(Interaction mouse, const ParsedIr &source, const Context &context) {
  auto node = llvm::find_if(shown->graph.nodes, [&](const graph::Node &each) {
    return camera.boxOf(each).contains(mousePosition());
  });
  if (node == shown->graph.nodes.end())
    return;
  if (mouse.pressed)
    selectedNode = node - shown->graph.nodes.begin();
  uint32_t line = node->line;
  for (auto [index, row] : llvm::enumerate(node->lines)) {
    Rect box = camera.rowOf(*node, index + 1);
    if (!box.contains(mousePosition()))
      continue;
    box = box.cutRight(
        (graph::kToggleColumns * kGraphMetrics.characterWidth + kGraphMetrics.padding) *
        camera.scale());
    if (!row.toggle.name.empty() && (row.line == kNone || box.contains(mousePosition()))) {
      if (mouse.pressed)
        context.request(ToggleInGraph{row.toggle.name});
      return tooltip(row.line == kNone ? "Show all lines"
                                       : (row.toggle.open ? "Close " : "Open ") + row.toggle.name);
    }
    line = row.line == kNone ? line : row.line;
  }
  if (line == kNone)
    return tooltip("This step removed it");
  if (mouse.pressed) {
    cursor = line;
    context.request(SelectLine{context.selection.step, line});
  }
  if (mouse.doubleClicked)
    context.request(GoToLine{context.selection.step, line});
  // Boxes cut their lines short.
  tooltip(llvm::StringRef(source.shownLine(line)).ltrim());
}

} // namespace passlens::views
