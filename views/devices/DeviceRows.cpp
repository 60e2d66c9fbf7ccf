#include "views/devices/DeviceRows.h"

#include "views/DeviceColor.h"
#include "views/Format.h"

namespace passlens::views {

using namespace ui;

Section sectionHeading(std::string title, size_t count) {
  return {count > 0, em(2), [title = std::move(title), count](size_t, Rect row) {
            row = row.inset(em(0.9f), 0).cutBottom(rowHeight());
            textIn(row, title, {Role::Text, Font::Bold});
            text(row, formatCount(count), {Role::Faint, Font::Small});
          }};
}

Interaction numberedRow(Id id, Rect &row, uint32_t line, bool selected) {
  row = row.inset(em(0.4f), 0);
  Interaction mouse = line == ir::kNone ? Interaction() : listRow(id, row, selected);
  text(row.cutLeft(em(2.6f)), line == ir::kNone ? "" : std::to_string(line + 1),
       {Role::Faint, Font::Small, Align::Right});
  row = row.inset(em(0.6f), 0);
  return mouse;
}

void linkRow(Id id, Rect &row, size_t step, uint32_t line, const Context &context) {
  if (numberedRow(id, row, line).clicked)
    context.request(GoToLine{step, line});
}

void opName(Rect &row, llvm::StringRef op, std::optional<llvm::StringRef> symbol) {
  Rect name = row.cutLeft(std::min(em(26), row.width() * (symbol ? 0.5f : 0.4f)));
  row.cutLeft(em(0.5f));
  textIn(name, op, {Role::SyntaxOp, Font::Code});
  if (!symbol || symbol->empty() || name.width() <= em(3))
    return;
  std::string label = "@" + formatSymbol(*symbol);
  if (textWidth(label, Font::Code) > name.width()) {
    if (name.contains(mousePosition()))
      tooltip(label);
    // The dispatches of a function all start with its name.
    if (size_t own = label.find("_dispatch_"); own != std::string::npos)
      label.replace(0, own + 1, "…");
  }
  text(name, label, {Role::SyntaxSymbol, Font::Code});
}

std::string labelOf(const devices::Placement &placement) {
  if (!placement.device.empty())
    return "@" + placement.device;
  if (!placement.lacksDevice())
    return "several";
  return llvm::StringRef(placement.reasons.front().text).starts_with("unplaced") ? "unplaced"
                                                                                 : "ambiguous";
}

Role colorOf(const devices::Report &report, const devices::Placement &placement) {
  return placement.device.empty() && !placement.lacksDevice()
             ? Role::Weak
             : deviceColor(report, placement.device);
}

void deviceBadge(Rect &row, const devices::Report &report, const devices::Placement &placement) {
  badge(row, labelOf(placement), colorOf(report, placement));
}

void deviceBadge(Rect &row, const devices::Report &report, const std::string &device, bool isHost) {
  badge(row, devices::describeEnd(device, isHost),
        device.empty() ? Role::Weak : deviceColor(report, device));
}

void reasonText(Rect row, const devices::Reason &reason) {
  if (reason.inferred)
    textIn(row, "inferred", {Role::Faint, Font::Small, Align::Right});
  if (row.contains(mousePosition()) && textWidth(reason.text, Font::Small) > row.width())
    tooltip(reason.text);
  text(row, reason.text, {Role::Weak, Font::Small});
}

} // namespace passlens::views
