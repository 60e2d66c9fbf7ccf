#include "views/ui/Widgets.h"

#include "views/ui/Focus.h"

#include "llvm/ADT/STLExtras.h"

#include <imgui.h>
#include <imgui_internal.h>

namespace passlens::ui {
namespace {

constexpr float kTooltipDelaySeconds = 0.45f;

Rect cut(Rect &row, Align side, float width, float gap) {
  Rect box = side == Align::Right ? row.cutRight(width) : row.cutLeft(width);
  side == Align::Right ? row.cutRight(gap) : row.cutLeft(gap);
  return box;
}

} // namespace

std::string Id::label() const { return "##" + std::string(name) + std::to_string(index); }

Interaction interact(Id id, Rect box) {
  if (box.width() < 1 || box.height() < 1)
    return {};
  ImGui::SetCursorScreenPos({box.left, box.top});
  Interaction result;
  result.clicked = ImGui::InvisibleButton(id.label().c_str(), {box.width(), box.height()});
  result.hovered = ImGui::GetCurrentContext()->HoveredId == ImGui::GetItemID();
  result.pressed = ImGui::IsItemActivated();
  result.held = ImGui::IsItemActive();
  result.doubleClicked = result.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  return result;
}

Interaction control(Id id, Rect box, bool selected) {
  Interaction result = interact(id, box);
  if (focusStop(ImGui::GetID(id.label().c_str()), ImGui::GetID(id.name), box, selected).activated)
    result.pressed = result.clicked = true;
  return result;
}

bool mouseOver(Rect box) {
  return ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
         box.contains(mousePosition()) && visibleArea().contains(mousePosition());
}

bool mousePressedIn(Rect box) {
  return ImGui::IsMouseClicked(ImGuiMouseButton_Left) && box.contains(mousePosition()) &&
         ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

bool mouseMoved() { return ImGui::GetIO().MouseDelta.x != 0 || ImGui::GetIO().MouseDelta.y != 0; }

bool mouseHeld() { return ImGui::IsAnyMouseDown(); }

Point mousePosition() { return {ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y}; }

bool shiftHeld() { return ImGui::GetIO().KeyShift; }

bool controlHeld() { return ImGui::GetIO().KeyCtrl; }

Point wheelOver(Rect box) {
  const ImGuiIO &io = ImGui::GetIO();
  if (!mouseOver(box))
    return {};
  return io.KeyShift ? Point{io.MouseWheel, 0} : Point{io.MouseWheelH, io.MouseWheel};
}

void showTextCursor() { ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput); }

void copyToClipboard(const std::string &text) { ImGui::SetClipboardText(text.c_str()); }

void tooltip(llvm::StringRef body, llvm::StringRef key) {
  if (body.empty() || ImGui::IsAnyMouseDown())
    return;
  if (ImGui::GetCurrentContext()->HoveredIdTimer < kTooltipDelaySeconds)
    return keepAnimating();
  float keyWidth = key.empty() ? 0 : textWidth(key, Font::Small) + em(1.5f);
  float width = std::min(textWidth(body), em(28)), padding = em(0.5f);
  ImGui::BeginTooltip();
  // ImGui hides a window in its first frame.
  if (ImGui::IsWindowAppearing())
    keepAnimating();
  {
    Rect area = claimWindow(width + keyWidth + 2 * padding, paragraphHeight(body, width) + padding);
    Panel panel("tooltip", area);
    area = area.inset(padding, padding / 2);
    Rect side = area.cutRight(keyWidth);
    if (!key.empty())
      keyCap(side, key, Align::Right);
    paragraph(area, body);
  }
  ImGui::EndTooltip();
}

float Button::width() const {
  if (label.empty())
    return em(1.75f);
  return textWidth(label) + em(1.4f) + (icon == Icon::None ? 0 : em(1.15f));
}

bool Button::draw(Id id, Rect box) const {
  box = box.centered(box.width(), std::min(box.height(), controlHeight()));
  Interaction mouse = enabled ? control(id, box) : interact(id, box);
  bool primary = look == Look::Primary && enabled;
  if (look != Look::Flat)
    fill(box, primary ? Role::AccentFill : Role::Raised, cornerRadius());
  if (look != Look::Flat && !primary)
    outline(box, enabled ? Role::StrongBorder : Role::Border, cornerRadius());
  if (on)
    fill(box, Role::Selected, cornerRadius());
  if (enabled && mouse.hovered)
    fill(box, mouse.held ? Role::Pressed : Role::Hover, cornerRadius());

  Paint ink = !enabled ? Paint(Role::Faint, 0.7f) : primary ? Role::OnAccent : Role::Text;
  Rect content = box.centered(std::min(box.width(), width()), box.height());
  if (label.empty()) {
    ui::icon(box, icon, ink);
    reportText(tip, box);
  } else {
    content.cutLeft(em(0.7f));
    if (icon != Icon::None) {
      ui::icon(content.cutLeft(em(0.8f)), icon, ink);
      content.cutLeft(em(0.35f));
    }
    text(content, label, {ink});
  }
  if (mouse.hovered)
    tooltip(tip, key);
  return enabled && mouse.clicked;
}

bool Button::drawIn(Id id, Rect &row, Align side) const {
  return draw(id, cut(row, side, width(), em(look == Look::Flat ? 0.1f : 0.45f)));
}

Interaction listRow(Id id, Rect box, bool selected) {
  Interaction mouse = control(id, box, selected);
  if (selected || mouse.hovered)
    fill(box, selected ? Role::Selected : Role::Hover, cornerRadius());
  return mouse;
}

void badge(Rect &row, llvm::StringRef label, Role role, Align side) {
  Rect box = cut(row, side, textWidth(label, Font::SmallBold) + em(0.8f), em(0.4f));
  box = box.centered(box.width(), em(1.1f));
  fill(box, {role, 0.17f}, box.height() / 2);
  text(box, label, {role, Font::SmallBold, Align::Center});
}

void keyCap(Rect &row, llvm::StringRef key, Align side) {
  Rect box = cut(row, side, textWidth(key, Font::Small) + em(0.75f), em(0.3f));
  box = box.centered(box.width(), em(1.15f));
  fill(box, Role::Hover, em(0.2f));
  outline(box, Role::StrongBorder, em(0.2f));
  text(box, key, {Role::Weak, Font::Small, Align::Center});
}

void caption(Rect &column, llvm::StringRef title) {
  text(column.cutTop(rowHeight()), title, {Role::Weak, Font::SmallBold});
}

void progressBar(Rect box, float fraction) {
  box = box.centered(box.width(), em(0.3f));
  fill(box, Role::Pressed, box.height() / 2);
  if (fraction > 0)
    fill(Rect(box).cutLeft(box.width() * fraction), Role::Accent, box.height() / 2);
}

Rect headerBar(Rect &area) {
  Rect bar = area.cutTop(em(2.15f));
  fill(bar.cutBottom(hairline()), Role::Border);
  return bar.inset(em(0.7f), 0);
}

std::optional<size_t> tabs(Rect &strip, llvm::ArrayRef<Tab> items, size_t current, bool focused) {
  std::optional<size_t> picked;
  // A crowded strip first loses its padding, then labels from the right, and last its counts.
  float padding = em(0.8f);
  size_t labelled = items.size();
  bool hasBadges = true;
  auto labelOf = [&](size_t index) {
    return index < labelled || (index == current && hasBadges) ? items[index].label : "";
  };
  auto widthOf = [&](size_t index) {
    llvm::StringRef label = labelOf(index), count = hasBadges ? items[index].badge.c_str() : "";
    return 2 * padding + em(0.9f) + (label.empty() ? 0 : textWidth(label) + em(0.4f)) +
           (count.empty() ? 0 : textWidth(count, Font::SmallBold) + em(1.2f));
  };
  auto fits = [&] {
    float needed = 0;
    for (size_t index = 0; index < items.size(); ++index)
      needed += widthOf(index);
    return needed <= strip.width();
  };
  if (!fits())
    padding = em(0.5f);
  while (labelled > 0 && !fits())
    --labelled;
  hasBadges = fits();
  if (!fits())
    padding = em(0.3f);
  for (auto [index, tab] : llvm::enumerate(items)) {
    llvm::StringRef label = labelOf(index);
    Rect box = strip.cutLeft(widthOf(index));
    Interaction mouse = control({"tab", index}, box, index == current);
    if (mouse.pressed)
      picked = index;
    if (mouse.hovered)
      tooltip(label.empty() ? (tab.label + "\n" + tab.tip).str() : tab.tip.str(), tab.key);
    bool active = index == current;
    if (active)
      fill(Rect(box).cutBottom(2 * hairline()).inset(em(0.4f), 0),
           focused ? Role::Accent : Role::StrongBorder);
    Role ink = active || mouse.hovered ? Role::Text : Role::Weak;
    if (label.empty())
      reportText(tab.label, box);
    box.cutLeft(padding);
    icon(box.cutLeft(em(0.9f)), tab.icon, active ? Role::Accent : ink);
    box.cutLeft(em(0.4f));
    if (!label.empty())
      textIn(box, label, {ink}, em(0.4f));
    if (hasBadges && !tab.badge.empty())
      badge(box, tab.badge, tab.badgeRole);
  }
  return picked;
}

float limitPane(Rect area, Edge side, float ems) {
  bool stacked = side == Edge::Bottom;
  float most = (stacked ? area.height() : area.width()) * 0.65f / em();
  return std::min(std::max(ems, stacked ? 2.1f : 8.0f), most);
}

Rect splitOff(Id id, Rect &area, Edge side, float &size) {
  const Rect whole = area;
  bool stacked = side == Edge::Bottom;
  auto limit = [&](float ems) { return limitPane(whole, side, ems); };
  auto cutSide = stacked ? &Rect::cutBottom : side == Edge::Left ? &Rect::cutLeft : &Rect::cutRight;
  Rect pane = (area.*cutSide)(em(limit(size)));
  Rect edge = (area.*cutSide)(hairline());
  float reach = -em(0.2f);
  Interaction mouse = interact(id, stacked ? edge.inset(0, reach) : edge.inset(reach, 0));
  if (mouse.hovered || mouse.held)
    ImGui::SetMouseCursor(stacked ? ImGuiMouseCursor_ResizeNS : ImGuiMouseCursor_ResizeEW);
  if (Point p = mousePosition(); mouse.held)
    size = limit((stacked              ? whole.bottom - p.y
                  : side == Edge::Left ? p.x - whole.left
                                       : whole.right - p.x) /
                 em());
  fill(edge, mouse.hovered || mouse.held ? Role::Accent : Role::Border);
  return pane;
}

} // namespace passlens::ui
