#include "views/debug/BreakpointsView.h"

#include "views/States.h"
#include "views/debug/DebugCommands.h"

namespace passlens::views {

using namespace ui;

void BreakpointsView::draw(Rect area, const Context &context) {
  Panel panel("breakpoints", area);
  if (stops.breakpoints.empty())
    return EmptyState{Icon::BreakpointOutline, "No breakpoints",
                      "Point at a pass in the timeline to set one.", kRunUntil}
        .draw(area, context);
  area = area.inset(em(0.5f), em(0.3f));
  Rect side = area.cutRight(em(8.5f));
  for (Command command : {kContinue, kRunUntil}) {
    Rect row = side.cutTop(em(2));
    context.button(command, commandButton(command), row, Align::Right);
  }

  std::optional<size_t> removed;
  auto flat = [](Icon icon, llvm::StringRef tip) {
    return Button{.icon = icon, .look = Button::Look::Flat, .tip = tip};
  };
  scroll.draw(area, stops.breakpoints.size(), controlHeight(), [&](size_t index, Rect row) {
    Stops::Entry &entry = stops.breakpoints[index];
    if (flat(entry.enabled ? Icon::Checked : Icon::Unchecked, entry.enabled ? "Disable" : "Enable")
            .drawIn({"enable", index}, row))
      entry.enabled = !entry.enabled;
    if (flat(Icon::Trash, "Remove").drawIn({"remove", index}, row))
      removed = index;
    row.cutLeft(em(0.3f));
    textIn(row, entry.breakpoint.describe(), {entry.enabled ? Role::Text : Role::Faint});
    if (entry.isTemporary && flat(Icon::Pin, "Keep it past the next Run Until").drawIn("keep", row))
      entry.isTemporary = false;
  });
  if (removed)
    stops.breakpoints.erase(stops.breakpoints.begin() + *removed);
}

void BreakpointsView::decorate(Tab &tab, const Context &context) {
  tab.hidden = stops.breakpoints.empty();
  if (!tab.hidden)
    tab.badge = std::to_string(stops.breakpoints.size());
}

} // namespace passlens::views
