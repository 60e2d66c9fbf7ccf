#include "views/panels/RunTimeline.h"

#include "views/Format.h"

namespace passlens::views {

using namespace ui;
using runtime::DeviceInfo;
using runtime::TimelineEvent;

namespace {

constexpr double kLeastSpan = 1e-6, kZoomPerNotch = 0.7, kPanPerNotch = 0.1;

std::string titleOf(const TimelineEvent &event) {
  return event.name.empty() ? event.kind + " " + formatBytes(event.bytes) : event.name;
}

Role roleOf(const TimelineEvent &event, const DeviceInfo &device) {
  if (event.name.empty())
    return Role::Faint;
  return device.kind == "cpu" ? Role::Cpu : Role::Gpu;
}

/// Shows a dispatch's kernel if it is `clicked`.
void offerKernel(const TimelineEvent &event, bool hovered, bool clicked, const RunResults &results,
                 const Context &context) {
  auto line = event.name.empty() ? results.kernelLines.end() : results.kernelLines.find(event.name);
  bool known = line != results.kernelLines.end();
  if (hovered)
    tooltip(titleOf(event) + ", " + formatSeconds(event.seconds) +
            (known ? ". Click to see its IR." : ""));
  if (clicked && known)
    context.request(GoToLine{results.kernelStep, line->second});
}

void drawEvent(Rect row, const TimelineEvent &event, const DeviceInfo &device,
               const RunResults &results, const Context &context) {
  Interaction mouse = listRow({"event", reinterpret_cast<size_t>(&event)}, row, false);
  offerKernel(event, mouse.hovered, mouse.clicked, results, context);
  row = row.inset(em(0.9f), 0);
  disc(row.cutLeft(em(0.9f)).center(), em(0.22f), roleOf(event, device));
  text(row.cutRight(em(4.5f)), formatSeconds(event.seconds),
       {Role::Text, Font::Small, Align::Right});
  text(row.cutRight(em(5.5f)), "at " + formatSeconds(event.start),
       {Role::Faint, Font::Small, Align::Right});
  text(
      row, titleOf(event),
      {event.name.empty() ? Role::Weak : Role::SyntaxSymbol, Font::Code, Align::Left, Cut::Middle});
}

void drawHeading(Rect row, const DeviceInfo &device) {
  row = row.inset(em(0.9f), 0).cutBottom(rowHeight());
  double busy = 0;
  for (const TimelineEvent &event : device.timeline)
    busy += event.seconds;
  if (device.timelineOmitted > 0)
    badge(row, formatCount(device.timelineOmitted) + " more not kept", Role::Warning, Align::Right);
  textIn(row, "busy for " + formatSeconds(busy), {Role::Weak, Font::Small, Align::Right});
  text(row, device.str(), {Role::Text, Font::Bold});
}

} // namespace

void RunTimeline::followWheel(Rect lanes) {
  Point wheel = wheelOver(lanes);
  double anchor = (mousePosition().x - lanes.left) / std::max(lanes.width(), 1.0f);
  double zoomed = std::clamp(span * std::pow(kZoomPerNotch, wheel.y), kLeastSpan, 1.0);
  if (wheel.x != 0 || wheel.y != 0)
    from = std::clamp(from + anchor * (span - zoomed) - wheel.x * kPanPerNotch * span, 0.0,
                      1 - zoomed);
  span = zoomed;
}

void RunTimeline::drawLane(Rect lane, const DeviceInfo &device, double total,
                           const RunResults &results, const Context &context) const {
  Interaction mouse = interact({"lane", reinterpret_cast<size_t>(&device)}, lane);
  fill(lane, Role::Field);
  auto xOf = [&](double seconds) {
    return static_cast<float>(
        lane.left + lane.width() * std::clamp((seconds / total - from) / span, -1.0, 2.0));
  };
  float drawnTo = lane.left;
  for (const TimelineEvent &event : device.timeline) {
    float left = std::max(xOf(event.start), drawnTo), end = xOf(event.start + event.seconds);
    // However many events fall into a pixel, it is drawn once.
    if (end < drawnTo || left >= lane.right)
      continue;
    Rect bar{left, lane.top, std::min(std::max(end, left + 2 * hairline()), lane.right),
             lane.bottom};
    drawnTo = bar.right;
    bool hovered = mouse.hovered && bar.contains(mousePosition());
    offerKernel(event, hovered, hovered && mouse.clicked, results, context);
    bar.cutRight(hairline());
    fill(bar, {roleOf(event, device), hovered ? 0.7f : 0.45f});
    if (bar.width() > em(4))
      text(bar.inset(em(0.3f), 0), titleOf(event),
           {Role::Text, Font::Small, Align::Left, Cut::Start});
  }
}

void RunTimeline::draw(Rect area, const RunResults &results, const Context &context) {
  std::vector<const DeviceInfo *> devices;
  double total = std::numeric_limits<double>::min();
  for (const RunOutcome &run : results.runs)
    for (const DeviceInfo &device : run.report.devices) {
      devices.push_back(&device);
      if (!device.timeline.empty())
        total = std::max(total, device.timeline.back().start + device.timeline.back().seconds);
    }
  {
    Rect lanes = area.cutTop(std::min(em(2) + devices.size() * controlHeight(), area.height() / 2));
    Panel panel("lanes", lanes);
    lanes = lanes.inset(em(0.9f), em(0.2f));
    Rect labels = lanes.cutLeft(em(3.6f)), axis = lanes.cutTop(rowHeight());
    labels.cutTop(rowHeight());
    followWheel(lanes);
    textIn(axis, formatSeconds(from * total), {Role::Faint, Font::Small});
    textIn(axis, formatSeconds((from + span) * total), {Role::Faint, Font::Small, Align::Right});
    text(axis, "The wheel zooms", {Role::Faint, Font::Small, Align::Center});
    for (const DeviceInfo *device : devices) {
      text(labels.cutTop(controlHeight()), device->kind, {Role::Weak, Font::Small});
      drawLane(lanes.cutTop(controlHeight()).inset(0, em(0.1f)), *device, total, results, context);
    }
  }
  Panel panel("events", area);
  std::vector<Section> sections;
  for (const DeviceInfo *device : devices) {
    sections.push_back({1, em(1.9f), [device](size_t, Rect row) { drawHeading(row, *device); }});
    sections.push_back({device->timeline.size(), rowHeight(), [&, device](size_t index, Rect row) {
                          drawEvent(row, device->timeline[index], *device, results, context);
                        }});
  }
  context.scrollByKeys(scroll, area.height());
  scroll.draw(area, sections);
}

} // namespace passlens::views
