#include "views/panels/DevicesView.h"

#include "views/DeviceColor.h"
#include "views/Format.h"
#include "views/States.h"
#include "views/devices/DeviceRows.h"
#include "views/devices/RoutePicture.h"
#include "views/ui/Overlays.h"

namespace passlens::views {

using namespace ui;

namespace {

/// A reason that would be cut short beside its op gets a line of its own.
float heightOf(const devices::Link &link, float width) {
  float room = width / 2 - em(link.reason->inferred ? 11 : 8);
  return rowHeight() * (link.placement && textWidth(link.reason->text, Font::Small) > room ? 2 : 1);
}

/// Tall enough for all of the chain, as long as the list of ops keeps some room.
float chainEms(llvm::ArrayRef<devices::Link> chain, Rect area) {
  float height = em(2.6f), most = area.height() * 0.55f;
  for (const devices::Link &link : chain)
    if (height += heightOf(link, area.width()); height >= most)
      return most / em();
  return height / em();
}

} // namespace

void DevicesView::draw(Rect area, const Context &context) {
  Loaded<devices::Report> loaded = context.model.devices(context.selection.step);
  if (!await(loaded, "Looking for devices…", area, context))
    return;
  if (loaded.ready() || !shown)
    follow(loaded.value, context);
  if (shown->devices.empty())
    return EmptyState{
        Icon::Chip, "No devices at this step",
        "Devices are requested by hal.device.targets, and become globals in the devices phase.",
        Command::NextChangedStep}
        .draw(area, context);
  isNarrow = area.width() < em(48);
  if (!isNarrow)
    drawDevices(context.innerPane("devices", area, Edge::Left, 16), context);
  if (!isNarrow && list == List::Devices)
    list = List::Operations;
  if (whatIf && whatIf->draw(area, context))
    return;
  whatIf.reset();
  if (!chain.empty() && list != List::Devices)
    drawChain(context.innerPane("why", area, Edge::Bottom, chainEms(chain, area)), context);
  drawPlacements(area, context);
}

void DevicesView::follow(std::shared_ptr<const devices::Report> report, const Context &context) {
  const Selection &selection = context.selection;
  step = selection.step;
  if (report != shown) {
    chain.clear();
    cursorSeen.reset();
    shown = std::move(report);
    unplaced = llvm::count_if(shown->placements, std::mem_fn(&devices::Placement::lacksDevice));
    differing =
        llvm::count_if(shown->placements, [](const auto &op) { return !op.derived.empty(); });
  }
  if (std::exchange(cursorSeen, selection.cursor) != selection.cursor && selection.cursor)
    if (const devices::Placement *placement = placementAt(*shown, *selection.cursor))
      choose(placement);
}

void DevicesView::choose(const devices::Placement *placement) {
  chain = chainOf(*shown, *placement);
  // The answer is at its end.
  links.scrollToEdge(/*bottom=*/true);
  list = List::Operations;
  rows.reveal(routePicture(*shown).count + (placement - shown->placements.data()));
}

void DevicesView::drawCard(Rect &column, size_t index, const Context &context) {
  const devices::Device &device = shown->devices[index];
  Role color = deviceColor(*shown, device.name);
  float padding = em(0.7f);
  std::vector<std::string> targets;
  bool canBeDefault = !device.isDefault && device.state != devices::DeviceState::Promised;
  float height = rowHeight() + em(1.25f) + padding * 1.5f + (canBeDefault ? controlHeight() : 0);
  for (const devices::Target &target : device.targets) {
    std::string lead = device.targets.size() == 1 ? "" : targets.empty() ? "First: " : "Else: ";
    height += paragraphHeight(targets.emplace_back(lead + describe(target)),
                              column.width() - 2 * padding);
  }
  Rect card = column.cutTop(height);
  column.cutTop(em(0.5f));
  fill(card, Role::Editor, cornerRadius());
  Rect whole = card;
  card = card.inset(padding, padding * 0.7f);
  Rect title = card.cutTop(rowHeight());
  Button tryDefault{.label = "Try as default",
                    .tip = "See what would move if this were the default device"};
  if (device.isDefault)
    badge(title, "default", Role::Accent, Align::Right);
  Rect footer = card.cutBottom(canBeDefault ? controlHeight() : 0);
  if (canBeDefault && tryDefault.drawIn({"default", index}, footer))
    whatIf.emplace("What if @" + device.name + " is the default?", step,
                   devices::Overrides{.defaultDevice = device.name});
  if (device.line != ir::kNone && listRow({"device", index}, whole, false).clicked)
    context.request(GoToLine{step, device.line});
  outline(whole, {color, 0.6f}, cornerRadius());
  icon(title.cutLeft(em(1)), Icon::Chip, color);
  title.cutLeft(em(0.4f));
  text(title, "@" + device.name, {color, Font::Bold});
  std::string state = describe(device.state).str();
  text(card.cutTop(em(1.25f)),
       device.line == ir::kNone ? state : state + " on line " + formatCount(device.line + 1),
       {Role::Faint, Font::Small});
  for (const std::string &target : targets)
    paragraph(card, target, {Role::Weak});
}

void DevicesView::drawDevices(Rect area, const Context &context) {
  Panel panel("devices", area, Role::Panel);
  Loaded<DeviceChanges> changes;
  if (context.selection.step > 0 && context.step().changed)
    changes = context.model.deviceChanges(context.selection.step);
  if (changes.working)
    keepAnimating();
  cards.draw(area, em(0.8f), [&](Rect &column) {
    caption(column, formatCount(shown->devices.size(), "device"));
    for (size_t index = 0; index < shown->devices.size(); ++index)
      drawCard(column, index, context);
    if (!shown->defaultReason.empty())
      paragraph(column,
                (llvm::any_of(shown->devices, std::mem_fn(&devices::Device::isDefault))
                     ? "Why the default: "
                     : "No default: ") +
                    shown->defaultReason + ".",
                {Role::Weak, Font::Small});
    if (!changes.ready() || changes.value->empty())
      return;
    column.cutTop(em(0.6f));
    caption(column, "Changed by this step");
    for (const std::string &change : *changes.value) {
      paragraph(column, change, {Role::Text, Font::Small});
      column.cutTop(em(0.3f));
    }
  });
}

void DevicesView::drawPlacements(Rect area, const Context &context) {
  Panel panel("placements", area);
  bool isEmpty = shown->placements.empty() && shown->transfers.empty() && shown->boundaries.empty();
  if (isEmpty && isNarrow)
    return drawDevices(area, context);
  if (isEmpty)
    return EmptyState{Icon::Cubes, "Nothing is placed at this step",
                      "No op, argument or result names a device."}
        .draw(area, context);
  drawHeader(headerBar(area), context);
  if (list == List::Devices)
    return drawDevices(area, context);
  size_t count = list == List::Operations  ? shown->placements.size()
                 : list == List::Transfers ? shown->transfers.size()
                                           : shown->boundaries.size();
  auto drawRow = [&](size_t index, Rect row) {
    if (list == List::Operations)
      drawPlacement(index, row, context);
    else if (list == List::Transfers)
      drawTransfer(index, row, context);
    else
      drawBoundary(index, row, context);
  };
  Section picture = routePicture(*shown);
  if (list == List::Boundaries)
    picture.count = 0;
  context.scrollByKeys(rows, area.height());
  rows.draw(area, {picture, {count, rowHeight(), drawRow}});
}

void DevicesView::drawHeader(Rect bar, const Context &context) {
  std::array<Tab, 4> lists = {{
      {"Operations", Icon::Cubes, "Click an op to see why it is there", "",
       formatCount(shown->placements.size())},
      {"Transfers", Icon::Copy, "Each copy, with its size", "",
       formatCount(shown->transfers.size())},
      {"Arguments", Icon::Code, "The devices of arguments and results", "",
       formatCount(shown->boundaries.size())},
      {"Devices", Icon::Chip, "The devices and their targets", "",
       formatCount(shown->devices.size())},
  }};
  if (unplaced > 0) {
    std::string label = formatCount(unplaced) + " unplaced";
    Button first = commandButton(Command::GoToUnplaced);
    first.label = label;
    context.button(Command::GoToUnplaced, first, bar, Align::Right);
  }
  if (differing > 0)
    badge(bar, formatCount(differing) + " against the rules", Role::Warning, Align::Right);
  if (std::optional<size_t> picked = tabs(bar, llvm::ArrayRef(lists).drop_back(!isNarrow),
                                          static_cast<size_t>(list), /*focused=*/false)) {
    list = static_cast<List>(*picked);
    rows.place(0);
  }
  if (llvm::StringRef allWell = "Every op has a device";
      unplaced == 0 && textWidth(allWell, Font::Small) <= bar.width())
    text(bar, allWell, {Role::Faint, Font::Small, Align::Right});
}

void DevicesView::drawPlacement(size_t index, Rect row, const Context &context) {
  const devices::Placement &placement = shown->placements[index];
  bool chosen = !chain.empty() && chain.front().placement == &placement;
  if (numberedRow({"placement", index}, row, placement.line, chosen).clicked) {
    choose(&placement);
    context.request(SelectLine{step, placement.line});
  }
  opName(row, placement.op, placement.symbol);
  deviceBadge(row, *shown, placement);
  if (!placement.derived.empty())
    badge(row, "differs", Role::Warning);
  reasonText(row, placement.reasons.front());
}

void DevicesView::drawTransfer(size_t index, Rect row, const Context &context) const {
  const devices::Transfer &transfer = shown->transfers[index];
  linkRow({"transfer", index}, row, step, transfer.line, context);
  opName(row, transfer.op);
  deviceBadge(row, *shown, transfer.from, transfer.fromHost);
  textIn(row, "→", {Role::Weak});
  deviceBadge(row, *shown, transfer.to, transfer.toHost);
  textIn(row, transfer.bytes ? formatBytes(*transfer.bytes) : "size unknown",
         {Role::Weak, Font::Small});
  text(row, describeWaste(transfer), {Role::Warning, Font::Small});
}

void DevicesView::drawBoundary(size_t index, Rect row, const Context &context) const {
  const devices::Boundary &boundary = shown->boundaries[index];
  linkRow({"boundary", index}, row, step, boundary.line, context);
  opName(row, describe(boundary), boundary.function);
  deviceBadge(row, *shown, boundary.device);
}

void DevicesView::drawPins(Rect &bar) {
  const devices::Placement &placement = *chain.front().placement;
  std::vector<std::string> labels = {"What if it is pinned…"}, names = {""};
  for (const devices::Device &device : shown->devices)
    if (device.name != placement.device)
      labels.push_back("Pin to @" + names.emplace_back(device.name));
  if (labels.size() == 1)
    return;
  std::optional<size_t> picked = dropdown("pin", bar.cutRight(em(12)), labels, 0);
  if (picked.value_or(0) > 0)
    whatIf.emplace("What if " + placement.op + " on line " + formatCount(placement.line + 1) +
                       " is pinned to @" + names[*picked] + "?",
                   step, devices::Overrides{{{placement.line, names[*picked]}}});
}

void DevicesView::drawChain(Rect area, const Context &context) {
  Panel panel("why", area, Role::Panel);
  Rect bar = headerBar(area);
  bool closed = Button{.icon = Icon::Close, .look = Button::Look::Flat, .tip = "Close"}.drawIn(
      "close", bar, Align::Right);
  drawPins(bar);
  text(bar, "Why is this here?", {Role::Text, Font::Bold});
  auto height = [&](size_t index) { return heightOf(chain[index], area.width()); };
  links.draw(area, chain.size(), height, [&](size_t index, Rect row) {
    const devices::Link &link = chain[index];
    if (numberedRow({"link", index}, row, link.line).clicked) {
      context.request(GoToLine{step, link.line});
      // This jump chooses no other op, so that the chain is still here to come back to.
      cursorSeen = link.line;
    }
    Rect below = row.cutBottom(height(index) - rowHeight());
    if (link.placement) {
      opName(row, link.placement->op, link.placement->symbol);
      deviceBadge(row, *shown, *link.placement);
    }
    reasonText(height(index) > rowHeight() ? below : row, *link.reason);
  });
  if (closed)
    chain.clear();
}

} // namespace passlens::views
