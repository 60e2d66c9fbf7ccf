#include "views/devices/RoutePicture.h"

#include "views/DeviceColor.h"
#include "views/Format.h"
#include "views/ui/Widgets.h"

#include <map>

namespace passlens::views {

using namespace ui;

namespace {

class Picture {
public:
  explicit Picture(const devices::Report &report) : report(&report) {
    auto add = [&](const std::string &device, bool isHost) {
      lanes[devices::describeEnd(device, isHost)] =
          device.empty() ? Role::Weak : deviceColor(report, device);
    };
    for (const devices::Route &route : report.routes) {
      const devices::Transfer &transfer = report.transfers[route.first];
      add(transfer.from, transfer.fromHost);
      add(transfer.to, transfer.toHost);
      mostBytes = std::max(mostBytes, route.bytes);
    }
  }

  void operator()(size_t index, Rect row) const {
    row = row.inset(em(0.9f), 0);
    Rect remark = row.cutRight(em(8));
    float width = std::min(em(13), row.width() / lanes.size());
    Rect rest = row;
    for (const auto &[name, color] : lanes) {
      Rect lane = rest.cutLeft(width);
      if (index == 0)
        drawHead(lane, name, color);
      else
        fill(lane.centered(2 * hairline(), lane.height()), {color, 0.4f});
    }
    if (index > 0)
      drawRoute(report->routes[index - 1], row, width, remark);
  }

private:
  static void drawHead(Rect lane, const std::string &name, Role color) {
    Rect box = lane.cutBottom(em(1.7f));
    box = box.centered(std::min(box.width() - em(0.3f), textWidth(name, Font::Bold) + em(1.6f)),
                       box.height());
    fill(box, {color, 0.17f}, cornerRadius());
    outline(box, {color, 0.6f}, cornerRadius());
    text(box, name, {color, Font::Bold, Align::Center});
  }

  static std::string describeSize(const devices::Route &route) {
    std::string size = (route.unsized > 0 ? "over " : "") + formatBytes(route.bytes);
    if (route.unsized == route.count)
      size = "size unknown";
    return route.count == 1 ? size : size + " in " + formatCount(route.count) + " copies";
  }

  void drawRoute(const devices::Route &route, Rect row, float width, Rect remark) const {
    const devices::Transfer &transfer = report->transfers[route.first];
    auto source = lanes.find(devices::describeEnd(transfer.from, transfer.fromHost));
    auto target = lanes.find(devices::describeEnd(transfer.to, transfer.toHost));
    float from = row.left + (std::distance(lanes.begin(), source) + 0.5f) * width;
    float to = row.left + (std::distance(lanes.begin(), target) + 0.5f) * width;
    float y = row.bottom - em(0.55f), head = em(0.55f) * (to > from ? -1 : 1);
    std::string waste = describeWaste(*report, route);
    Role color = waste.empty() ? source->second : Role::Warning;
    float thickness = hairline() * (1.5f + 2.5f * route.bytes / mostBytes);

    Rect label{std::min(from, to) + em(0.8f), row.top, row.right, y - em(0.15f)};
    if (source == target) {
      float top = row.top + em(0.5f), right = from + em(1.4f);
      path({{from, top}, {right, top}, {right, y}, {to + head, y}}, color, thickness, em(0.4f));
      label = {right + em(0.4f), top, row.right, y};
    } else {
      path({{from, y}, {to + head, y}}, color, thickness, 0);
    }
    triangle({to, y}, {to + head, y - em(0.3f)}, {to + head, y + em(0.3f)}, color);
    text(label, describeSize(route), {Role::Text, Font::Small});
    if (!waste.empty())
      badge(remark, waste, Role::Warning);
  }

  const devices::Report *report;
  std::map<std::string, Role> lanes;
  uint64_t mostBytes = 1;
};

} // namespace

Section routePicture(const devices::Report &report) {
  return {report.routes.empty() ? 0 : report.routes.size() + 1, em(1.9f), Picture(report)};
}

} // namespace passlens::views
