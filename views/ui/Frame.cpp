#include "views/ui/Frame.h"

#include "views/ui/Draw.h"
#include "views/ui/Focus.h"

#include <imgui.h>
#include <imgui_internal.h>

#include <utility>

namespace passlens::ui {
namespace {

FrameReport report;
std::map<std::string, Rect> lastPanels;
llvm::StringRef panelName;

/// Styles the little that ImGui draws for us: popups, tooltips and text fields. Setting it all
/// from the font size each frame means that scaling never compounds.
void applyStyle() {
  ImGuiStyle &style = ImGui::GetStyle();
  style.WindowPadding = {0, 0};
  style.ItemSpacing = {0, 0};
  style.WindowMinSize = {1, 1};
  style.WindowBorderSize = 0;
  style.PopupBorderSize = hairline();
  style.PopupRounding = em(0.4f);
  auto set = [&](ImGuiCol slot, Paint paint) {
    style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(paint.packed());
  };
  set(ImGuiCol_Text, Role::Text);
  set(ImGuiCol_PopupBg, Role::Raised);
  set(ImGuiCol_Border, Role::StrongBorder);
  set(ImGuiCol_FrameBg, {Role::Field, 0});
  set(ImGuiCol_NavHighlight, {Role::Accent, 0});
  set(ImGuiCol_TextSelectedBg, Role::TextSelection);
}

} // namespace

Rect beginFrame(bool reportTexts) {
  applyStyle();
  ImGui::NewFrame();
  if (reportTexts)
    report.texts.emplace();
  return beginScreenWindow("passlens", ImGuiWindowFlags_NoBringToFrontOnFocus);
}

Rect beginScreenWindow(const char *name, int extraFlags) {
  ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(size);
  ImGui::SetNextWindowScroll({0, 0});
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollWithMouse | extraFlags);
  return {0, 0, size.x, size.y};
}

Rect claimWindow(float width, float height) {
  ImVec2 origin = ImGui::GetCursorScreenPos();
  ImGui::Dummy({width, height});
  return Rect::sized(origin.x, origin.y, width, height);
}

FrameReport endFrame() {
  endFocusFrame();
  ImGui::End();
  ImGui::Render();
  lastPanels = report.panels;
  return std::exchange(report, {});
}

void keepAnimating() { report.animating = true; }

void reportText(llvm::StringRef text, Rect box) {
  if (!report.texts || text.empty())
    return;
  Rect visible = visibleArea();
  if (box.overlaps(visible))
    report.texts->push_back(
        {text.str(),
         panelName.str(),
         {std::max(box.left, visible.left), std::max(box.top, visible.top),
          std::min(box.right, visible.right), std::min(box.bottom, visible.bottom)}});
}

Rect screenArea() { return {0, 0, ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y}; }

Rect visibleArea() {
  ImDrawList *list = ImGui::GetWindowDrawList();
  ImVec2 min = list->GetClipRectMin(), max = list->GetClipRectMax();
  return {min.x, min.y, max.x, max.y};
}

std::optional<Rect> lastAreaOf(const std::string &name) {
  auto found = lastPanels.find(name);
  return found == lastPanels.end() ? std::nullopt : std::optional(found->second);
}

Clip::Clip(Rect area) {
  ImGui::PushClipRect({area.left, area.top}, {area.right, area.bottom}, true);
}

Clip::~Clip() { ImGui::PopClipRect(); }

Panel::Panel(llvm::StringRef name, Rect area, std::optional<Paint> background)
    : clip(area), outerName(std::exchange(panelName, name)) {
  ImGui::PushID(name.begin(), name.end());
  report.panels[name.str()] = area;
  if (background)
    fill(area, *background);
}

Panel::~Panel() {
  ImGui::PopID();
  panelName = outerName;
}

} // namespace passlens::ui
