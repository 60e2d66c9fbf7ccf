#include "core/graph/Output.h"

#include "core/devices/Palette.h"
#include "core/support/Text.h"
#include "core/worker/Json.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

#include <nlohmann/json.hpp>

namespace passlens::graph {
namespace {

struct Style {
  const char *name;
  const char *colour;
};

Style styleOf(NodeKind kind) {
  static constexpr std::array<Style, 12> kStyles{{{"block", "#e9ecf1"},
                                                  {"entry", "#d5e6fb"},
                                                  {"exit", "#d9f0dd"},
                                                  {"unreachable", "#f8dcd9"},
                                                  {"callee", "#f7eccb"},
                                                  {"input", "#d5e6fb"},
                                                  {"output", "#d9f0dd"},
                                                  {"dispatch", "#e9ecf1"},
                                                  {"transfer", "#f7eccb"},
                                                  {"function", "#e9ecf1"},
                                                  {"executable", "#f7eccb"},
                                                  {"variant", "#e6dcf7"}}};
  return kStyles[static_cast<size_t>(kind)];
}

Style styleOf(const Edge &edge) {
  static constexpr std::array<Style, 5> kStyles{{{"plain", "#57606a"},
                                                 {"true", "#1a7f37"},
                                                 {"false", "#c4362b"},
                                                 {"call", "#9a6700"},
                                                 {"removed", "#bc4c00"}}};
  Style style = kStyles[static_cast<size_t>(edge.kind)];
  return {style.name, edge.back ? "#7a48d6" : style.colour};
}

Style styleOf(Mark mark) {
  static constexpr std::array<Style, 4> kStyles{
      {{"none", "#8c959f"}, {"added", "#0f7b6c"}, {"removed", "#bc4c00"}, {"modified", "#0969da"}}};
  return kStyles[static_cast<size_t>(mark)];
}

const char *colourOfDevice(const Graph &graph, uint32_t device) {
  // Those of the window's light theme.
  static constexpr devices::Palette<const char *> kColours{"#0a7390", "#7043cf", "#b0520a",
                                                           "#00786c", "#1462cc"};
  return device == ir::kNone ? "#8c959f"
                             : devices::colourOf(graph.devices[device], graph.devices, kColours);
}

bool isDashed(const Edge &edge) { return edge.back || edge.kind >= EdgeKind::Call; }
float thicknessOf(const Edge &edge) { return edge.outcome == Outcome::Taken ? 4 : 1.5F; }

nlohmann::json wasTaken(Outcome outcome) {
  return outcome == Outcome::Unknown ? nlohmann::json() : nlohmann::json(outcome == Outcome::Taken);
}

nlohmann::json deviceName(const Graph &graph, uint32_t device) {
  return device == ir::kNone ? nlohmann::json() : nlohmann::json(graph.devices[device]);
}

nlohmann::json lineNumber(uint32_t line) {
  return line == ir::kNone ? nlohmann::json() : nlohmann::json(line + 1);
}

std::string xml(llvm::StringRef text) {
  std::string escaped;
  llvm::raw_string_ostream out(escaped);
  // XML can hold neither control characters nor U+FFFE and U+FFFF, not even as references.
  llvm::printHTMLEscaped(terminalSafe(text), out);
  for (const char *forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
    for (size_t at = 0; (at = escaped.find(forbidden, at)) != std::string::npos;)
      escaped.replace(at, 3, "\xEF\xBF\xBD");
  return escaped;
}

/// The inside of a DOT string. Graphviz reads entities in it too.
std::string dotText(llvm::StringRef text) {
  std::string escaped;
  for (char c : terminalSafe(text)) {
    if (c == '"' || c == '\\')
      escaped += '\\';
    escaped += c;
    if (c == '&')
      escaped += "amp;";
  }
  return escaped;
}

void drawText(llvm::raw_ostream &out, Point at, const Metrics &metrics, llvm::StringRef text,
              llvm::StringRef attributes) {
  out << llvm::formatv("<text x=\"{0:F0}\" y=\"{1:F0}\" {2}>{3}</text>\n", at.x,
                       at.y + metrics.lineHeight * 0.75F, attributes, xml(text));
}

void drawEdge(llvm::raw_ostream &out, const Edge &edge, const Metrics &metrics) {
  const char *colour = styleOf(edge).colour;
  out << "<polyline points=\"";
  for (Point point : edge.points)
    out << llvm::formatv("{0:F0},{1:F0} ", point.x, point.y);
  out << llvm::formatv(R"(" fill="none" stroke="{0}" stroke-width="{1:F1}"{2}/>)", colour,
                       thicknessOf(edge), isDashed(edge) ? R"( stroke-dasharray="5 3")" : "")
      << llvm::formatv("<path d=\"M{0:F0} {1:F0}l-4 -8h8z\" fill=\"{2}\"/>\n", edge.points.back().x,
                       edge.points.back().y, colour);
  if (!edge.label.empty())
    drawText(out, edge.labelAt, metrics, edge.label, llvm::formatv("fill=\"{0}\"", colour).str());
}

void drawNode(llvm::raw_ostream &out, const Graph &graph, const Node &node,
              const Metrics &metrics) {
  auto box = [&](float height, llvm::StringRef paint) {
    out << llvm::formatv(
        R"(<rect x="{0:F0}" y="{1:F0}" width="{2:F0}" height="{3:F0}" rx="4" {4}/>)", node.x,
        node.y, node.width, height, paint);
  };
  box(node.height, R"(fill="white")");
  box(node.lines.empty() ? node.height : metrics.padding + metrics.lineHeight,
      llvm::formatv("fill=\"{0}\"", styleOf(node.kind).colour).str());
  box(node.height, llvm::formatv(R"(fill="none" stroke="{0}" stroke-width="{1}"{2})",
                                 styleOf(node.mark).colour, node.mark == Mark::None ? 1 : 3,
                                 node.mark == Mark::Removed ? R"( stroke-dasharray="5 3")" : "")
                       .str());
  auto stripe = [&](float y, uint32_t device) {
    if (device != ir::kNone)
      out << llvm::formatv(R"(<rect x="{0:F0}" y="{1:F0}" width="4" height="{2:F0}" fill="{3}"/>)",
                           node.x + 2, y, metrics.lineHeight, colourOfDevice(graph, device));
  };
  Point at{node.x + metrics.padding, node.y + metrics.padding / 2};
  drawText(out, at, metrics, node.title, R"(font-weight="bold")");
  stripe(at.y, node.device);
  at.y += metrics.padding;
  for (const TextLine &line : node.lines) {
    at.y += metrics.lineHeight;
    drawText(out, at, metrics, line.text, line.line == ir::kNone ? R"(fill="#6e7781")" : "");
    stripe(at.y, line.device);
  }
}

void drawLane(llvm::raw_ostream &out, const Graph &graph, const Lane &lane,
              const Metrics &metrics) {
  const char *colour = colourOfDevice(graph, lane.device);
  out << llvm::formatv(
      R"(<rect x="{0:F0}" width="{1:F0}" height="100%" fill="{2}" opacity="0.09"/>)", lane.x + 2,
      lane.width - 4, colour);
  drawText(out, {lane.x + metrics.padding, metrics.padding / 2}, metrics, lane.name,
           llvm::formatv(R"(font-weight="bold" fill="{0}")", colour).str());
}

void writeDotNode(llvm::raw_ostream &out, const Graph &graph, const Node &node) {
  out << "  \"" << dotText(node.id) << "\" [fillcolor=\"" << styleOf(node.kind).colour << "\", ";
  if (node.mark != Mark::None || node.device != ir::kNone)
    out << "penwidth=3, color=\""
        << (node.mark != Mark::None ? styleOf(node.mark).colour
                                    : colourOfDevice(graph, node.device))
        << "\", ";
  out << "label=\"" << dotText(node.title) << "\\l";
  for (const TextLine &line : node.lines)
    out << dotText(line.text) << "\\l";
  out << "\"];\n";
}

} // namespace

nlohmann::json toJson(const Graph &graph) {
  nlohmann::json nodes = nlohmann::json::array();
  for (const Node &node : graph.nodes) {
    nlohmann::json &json = nodes.emplace_back();
    json["id"] = node.id;
    json["kind"] = styleOf(node.kind).name;
    json["title"] = node.title;
    json["line"] = lineNumber(node.line);
    json["depth"] = node.depth;
    json["device"] = deviceName(graph, node.device);
    json["change"] = styleOf(node.mark).name;
    json["taken"] = wasTaken(node.outcome);
    json["x"] = node.x;
    json["y"] = node.y;
    json["width"] = node.width;
    json["height"] = node.height;
    nlohmann::json &text = json["text"] = nlohmann::json::array();
    for (const TextLine &line : node.lines)
      text.push_back(line.text);
  }
  nlohmann::json edges = nlohmann::json::array();
  for (const Edge &edge : graph.edges) {
    nlohmann::json &json = edges.emplace_back();
    json["from"] = graph.nodes[edge.from].id;
    json["to"] = graph.nodes[edge.to].id;
    json["kind"] = styleOf(edge).name;
    json["label"] = edge.label;
    json["back"] = edge.back;
    json["taken"] = wasTaken(edge.outcome);
    for (Point point : edge.points)
      json["points"].push_back({point.x, point.y});
  }
  nlohmann::json lanes = nlohmann::json::array();
  for (const Lane &lane : graph.lanes)
    lanes.push_back(
        {{"device", deviceName(graph, lane.device)}, {"x", lane.x}, {"width", lane.width}});
  return {{"name", graph.name},     {"lanes", std::move(lanes)}, {"width", graph.width},
          {"height", graph.height}, {"nodes", std::move(nodes)}, {"edges", std::move(edges)}};
}

std::string toSvg(const Graph &graph, const Metrics &metrics) {
  // The glyphs of common monospaced fonts are 0.6 em wide.
  constexpr float kGlyphWidth = 0.605F;
  std::string svg;
  llvm::raw_string_ostream out(svg);
  out << llvm::formatv(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:F0}" height="{1:F0}" )"
                       R"(viewBox="0 0 {0:F0} {1:F0}" font-size="{2:F1}" fill="#1f2328" )"
                       R"(font-family="JetBrains Mono, DejaVu Sans Mono, monospace" )"
                       R"(xml:space="preserve">)",
                       graph.width, graph.height, metrics.characterWidth / kGlyphWidth)
      << "\n<title>" << xml(graph.name) << "</title>\n"
      << "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n";
  for (const Lane &lane : graph.lanes)
    drawLane(out, graph, lane, metrics);
  auto drawAll = [&](const auto &parts, auto draw) {
    for (const auto &part : parts) {
      out << (part.outcome == Outcome::Skipped ? R"(<g opacity="0.4">)" : "<g>");
      draw(part);
      out << "</g>\n";
    }
  };
  drawAll(graph.edges, [&](const Edge &edge) { drawEdge(out, edge, metrics); });
  drawAll(graph.nodes, [&](const Node &node) { drawNode(out, graph, node, metrics); });
  out << "</svg>\n";
  return svg;
}

std::string toDot(const Graph &graph) {
  std::string dot;
  llvm::raw_string_ostream out(dot);
  out << "digraph \"" << dotText(graph.name) << "\" {\n"
      << "  node [shape=box, style=filled, fontname=monospace, fontsize=10];\n"
      << "  edge [fontname=monospace, fontsize=10];\n";
  for (const Node &node : graph.nodes)
    writeDotNode(out, graph, node);
  for (auto [index, lane] : llvm::enumerate(graph.lanes)) {
    out << "  subgraph cluster" << index << " {\n    label=\"" << dotText(lane.name) << "\";\n";
    for (const Node &node : graph.nodes)
      if (node.lane == index)
        out << "    \"" << dotText(node.id) << "\";\n";
    out << "  }\n";
  }
  for (const Edge &edge : graph.edges)
    out << llvm::formatv("  \"{0}\" -> \"{1}\" [label=\"{2}\", color=\"{3}\"{4}{5}];\n",
                         dotText(graph.nodes[edge.from].id), dotText(graph.nodes[edge.to].id),
                         dotText(edge.label), styleOf(edge).colour,
                         isDashed(edge) ? ", style=dashed" : "",
                         edge.outcome == Outcome::Taken ? ", penwidth=3" : "");
  out << "}\n";
  return dot;
}

std::string render(const Graph &graph, llvm::StringRef format, const Metrics &metrics) {
  if (format == "json")
    return dumpJson(toJson(graph), 2) + "\n";
  return format == "dot" ? toDot(graph) : toSvg(graph, metrics);
}

} // namespace passlens::graph
