#include "views/graph/Camera.h"

#include "views/model/Graphs.h"
#include "views/ui/Fonts.h"

namespace passlens::views {

using namespace ui;

void GraphCamera::fit(const graph::Graph &graph, float smallest) {
  Rect room = canvas.inset(em(1), em(1));
  magnification = 1;
  magnification = std::clamp(
      std::min(room.width() / (graph.width * scale()), room.height() / (graph.height * scale())),
      smallest, 1.0f);
  // Text is sharp where a column is a whole number of pixels.
  if (magnification >= kComfortableZoom)
    magnification = std::floor(magnification * codeColumnWidth()) / codeColumnWidth();
  float width = graph.width * scale(), height = graph.height * scale();
  pan = {(canvas.width() - width) / 2, std::max(em(1), (canvas.height() - height) / 2)};
  if (width > canvas.width() && !graph.nodes.empty()) {
    const graph::Node &top = *std::ranges::min_element(graph.nodes, {}, &graph::Node::y);
    // Of a node that is too wide, show where the lines start.
    float margin = std::max(em(1), (canvas.width() - top.width * scale()) / 2);
    pan.x = std::clamp(margin - top.x * scale(), canvas.width() - width - em(1), em(1));
  }
}

void GraphCamera::panBy(float x, float y) {
  pan = {pan.x + x, pan.y + y};
  steered |= x != 0 || y != 0;
}

void GraphCamera::zoomAround(Point fixed, float factor) {
  factor = std::clamp(magnification * factor, kSmallestZoom, kLargestZoom) / magnification;
  magnification *= factor;
  fixed = {fixed.x - canvas.left, fixed.y - canvas.top};
  pan = {fixed.x - (fixed.x - pan.x) * factor, fixed.y - (fixed.y - pan.y) * factor};
  steered = true;
}

void GraphCamera::centreOn(graph::Point point) {
  pan = {canvas.width() / 2 - point.x * scale(), canvas.height() / 2 - point.y * scale()};
  steered = true;
}

void GraphCamera::reveal(const graph::Node &node, size_t row) {
  Rect box = rowOf(node, row);
  if (magnification < kLegibleZoom)
    magnification = kComfortableZoom;
  else if (canvas.contains({box.left, box.top}) && canvas.contains({box.center().x, box.bottom}))
    return;
  centreOn({node.x + std::min(node.width, canvas.width() / scale() * 0.9f) / 2,
            node.y + (row + 1) * kGraphMetrics.lineHeight});
}

float GraphCamera::scale() const {
  return magnification * codeColumnWidth() / kGraphMetrics.characterWidth;
}

Point GraphCamera::toScreen(graph::Point point) const {
  return {std::round(canvas.left + pan.x + point.x * scale()),
          std::round(canvas.top + pan.y + point.y * scale())};
}

graph::Point GraphCamera::toGraph(Point point) const {
  return {(point.x - canvas.left - pan.x) / scale(), (point.y - canvas.top - pan.y) / scale()};
}

Rect GraphCamera::boxOf(const graph::Node &node) const {
  Point corner = toScreen({node.x, node.y});
  return Rect::sized(corner.x, corner.y, std::ceil(node.width * scale()),
                     std::ceil(node.height * scale()));
}

Rect GraphCamera::rowOf(const graph::Node &node, size_t row) const {
  Rect box = boxOf(node);
  float top = kGraphMetrics.padding * (row == 0 ? 0.5f : 1.3f) + row * kGraphMetrics.lineHeight;
  return Rect::sized(box.left, box.top + top * scale(), box.width(),
                     kGraphMetrics.lineHeight * scale());
}

} // namespace passlens::views
