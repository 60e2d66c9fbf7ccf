#include "views/panels/DevicesView.h"

#include "views/Format.h"
#include "views/States.h"

namespace passlens::views {

using namespace ui;

namespace {

/// By the first choice of target, which is what the user asked for.
Role roleOf(const devices::Device &device) {
  if (device.targets.empty() || device.targets.front().kind > devices::TargetKind::Alias)
    return Role::Weak;
  llvm::StringRef id = device.targets.front().id;
  return id.starts_with("local") || id.contains("cpu") ? Role::Cpu : Role::Gpu;
}

Section heading(std::string title, size_t count) {
  return {count > 0, em(2.2f), [title = std::move(title), count](size_t, Rect row) {
            row = row.inset(em(0.9f), 0).cutBottom(rowHeight());
            textIn(row, title, {Role::Text, Font::Bold});
            text(row, formatCount(count), {Role::Faint, Font::Small});
          }};
}

/// Makes `row` lead to `line`, and leaves the room after the line's number.
Interaction linkRow(Id id, Rect &row, uint32_t line, const Context &context) {
  row = row.inset(em(0.4f), 0);
  Interaction mouse = listRow(id, row, false);
  if (mouse.clicked)
    context.request(GoToLine{context.selection.step, line});
  text(row.cutLeft(em(2.6f)), std::to_string(line + 1), {Role::Faint, Font::Small, Align::Right});
  row = row.inset(em(0.6f), 0);
  return mouse;
}

Rect cutName(Rect &row) {
  Rect name = row.cutLeft(std::min(em(15), row.width() * 0.45f));
  row.cutLeft(em(0.5f));
  return name;
}

void drawCard(Rect &column, size_t index, const devices::Device &device, const Context &context) {
  float padding = em(0.7f);
  std::vector<std::string> targets;
  float height = rowHeight() + em(1.25f) + padding * 1.5f;
  for (const devices::Target &target : device.targets) {
    std::string lead = device.targets.size() == 1 ? "" : targets.empty() ? "First: " : "Else: ";
    height += paragraphHeight(targets.emplace_back(lead + describe(target)),
                              column.width() - 2 * padding);
  }
  Rect card = column.cutTop(height);
  column.cutTop(em(0.5f));
  fill(card, Role::Editor, cornerRadius());
  if (device.line != ir::kNone && listRow({"device", index}, card, false).clicked)
    context.request(GoToLine{context.selection.step, device.line});
  outline(card, {roleOf(device), 0.6f}, cornerRadius());

  card = card.inset(padding, padding * 0.7f);
  Rect title = card.cutTop(rowHeight());
  icon(title.cutLeft(em(1)), Icon::Chip, roleOf(device));
  title.cutLeft(em(0.4f));
  if (device.isDefault)
    badge(title, "default", Role::Accent, Align::Right);
  text(title, "@" + device.name, {Role::Text, Font::Bold});
  std::string state = describe(device.state).str();
  text(card.cutTop(em(1.25f)),
       device.line == ir::kNone ? state : state + " on line " + formatCount(device.line + 1),
       {Role::Faint, Font::Small});
  for (const std::string &target : targets)
    paragraph(card, target, {Role::Weak});
}

} // namespace

void DevicesView::draw(Rect area, const Context &context) {
  Loaded<StepDevices> loaded = context.model.devices(context.selection.step);
  if (!await(loaded, "Looking for devices…", area, context))
    return;
  shown = loaded.value;
  if (shown->devices.empty() && shown->placements.empty())
    return EmptyState{
        Icon::Chip, "No devices at this step",
        "Devices are requested by hal.device.targets, and become globals in the devices phase.",
        Command::NextChangedStep}
        .draw(area, context);
  drawDevices(context.pane("devices", area, Edge::Left, 19), context);
  drawPlacements(area, context);
}

void DevicesView::drawDevices(Rect area, const Context &context) {
  Panel panel("devices", area, Role::Panel);
  cards.draw(area, em(0.8f), [&](Rect &column) {
    caption(column, formatCount(shown->devices.size(), "device"));
    for (auto [index, device] : llvm::enumerate(shown->devices))
      drawCard(column, index, device, context);
    if (!shown->defaultReason.empty())
      paragraph(column,
                (llvm::any_of(shown->devices, std::mem_fn(&devices::Device::isDefault))
                     ? "Why the default: "
                     : "No default: ") +
                    shown->defaultReason + ".",
                {Role::Weak, Font::Small});
    if (shown->changes.empty())
      return;
    column.cutTop(em(0.6f));
    caption(column, "Changed by this step");
    for (const std::string &change : shown->changes) {
      paragraph(column, change, {Role::Text, Font::Small});
      column.cutTop(em(0.3f));
    }
  });
}

void DevicesView::drawPlacements(Rect area, const Context &context) {
  Panel panel("placements", area);
  if (shown->placements.empty() && shown->transfers.empty() && shown->boundaries.empty())
    return EmptyState{Icon::Cubes, "Nothing is placed at this step",
                      "No op, argument or result names a device."}
        .draw(area, context);
  auto section = [&](size_t count, auto draw) {
    return Section{count, rowHeight(), [this, draw, &context](size_t index, Rect row) {
                     (this->*draw)(index, row, context);
                   }};
  };
  context.scrollByKeys(rows, area.height());
  rows.draw(area, {heading("Transfers", shown->transfers.size()),
                   section(shown->transfers.size(), &DevicesView::drawTransfer),
                   heading("Operations", shown->placements.size()),
                   section(shown->placements.size(), &DevicesView::drawPlacement),
                   heading("Arguments and results", shown->boundaries.size()),
                   section(shown->boundaries.size(), &DevicesView::drawBoundary)});
}

void DevicesView::deviceBadge(Rect &row, llvm::StringRef name) const {
  if (name.empty())
    return badge(row, "unplaced", Role::Warning);
  auto device =
      llvm::find_if(shown->devices, [&](const devices::Device &d) { return d.name == name; });
  badge(row, ("@" + name).str(), device == shown->devices.end() ? Role::Weak : roleOf(*device));
}

void DevicesView::drawPlacement(size_t index, Rect row, const Context &context) const {
  const devices::Placement &placement = shown->placements[index];
  if (linkRow({"placement", index}, row, placement.line, context).hovered) {
    std::string chain = "In @" + placement.function;
    for (const devices::Reason &reason : placement.reasons)
      chain += "\n→ " + reason.text;
    tooltip(chain);
  }
  text(cutName(row), placement.op, {Role::SyntaxOp, Font::Code});
  deviceBadge(row, placement.device);
  if (placement.inferred)
    textIn(row, "inferred", {Role::Faint, Font::Small, Align::Right});
  if (!placement.reasons.empty())
    text(row, placement.reasons.front().text, {Role::Weak, Font::Small});
}

void DevicesView::drawTransfer(size_t index, Rect row, const Context &context) const {
  const devices::Transfer &transfer = shown->transfers[index];
  linkRow({"transfer", index}, row, transfer.line, context);
  text(cutName(row), transfer.op, {Role::SyntaxOp, Font::Code});
  deviceBadge(row, transfer.from);
  textIn(row, "→", {Role::Weak});
  deviceBadge(row, transfer.to);
  text(row, transfer.bytes ? formatBytes(*transfer.bytes) : "size known at run time",
       {Role::Weak, Font::Small});
}

void DevicesView::drawBoundary(size_t index, Rect row, const Context &context) const {
  const devices::Boundary &boundary = shown->boundaries[index];
  linkRow({"boundary", index}, row, boundary.line, context);
  text(cutName(row), "@" + boundary.function, {Role::SyntaxSymbol, Font::Code});
  deviceBadge(row, boundary.device);
  text(row, (boundary.isResult ? "result " : "argument ") + std::to_string(boundary.index),
       {Role::Weak, Font::Small});
}

} // namespace passlens::views
