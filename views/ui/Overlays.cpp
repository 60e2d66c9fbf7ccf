#include "views/ui/Overlays.h"

#include "views/ui/Focus.h"
#include "views/ui/Scroll.h"

#include <imgui.h>
#include <imgui_internal.h>

namespace passlens::ui {

void popup(Id id, bool open, Rect place, llvm::function_ref<bool(Rect)> content) {
  std::string name = id.label();
  if (open)
    ImGui::OpenPopup(name.c_str());
  ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({std::max(0.0f, std::min(place.left, screen.x - place.width())),
                           std::max(0.0f, std::min(place.top, screen.y - place.height()))});
  if (!ImGui::BeginPopup(name.c_str(), ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar |
                                           ImGuiWindowFlags_NoScrollWithMouse))
    return;
  {
    Rect area = claimWindow(place.width(), place.height());
    Panel panel("menu", area);
    FocusTrap trap;
    // Rows that reach past a scrolled list must not make the popup grow.
    ImVec2 extent = ImGui::GetCurrentWindow()->DC.CursorMaxPos;
    if (content(area))
      ImGui::CloseCurrentPopup();
    ImGui::GetCurrentWindow()->DC.CursorMaxPos = extent;
    ImGui::SetCursorScreenPos({area.left, area.top});
    ImGui::Dummy({0, 0});
  }
  ImGui::EndPopup();
}

bool modal(float width, float height, llvm::function_ref<void(Rect)> content) {
  Rect screen = beginScreenWindow("modal", 0);
  fill(screen, Role::Scrim);
  float top = std::min(em(6), std::floor(screen.height() / 9));
  Rect card = screen.centered(std::min(width, screen.width() - em(2)), 0);
  card.top = top;
  card.bottom = std::min(top + height, screen.bottom - em(1));
  fill(card, Role::Panel, em(0.5f));
  outline(card, Role::StrongBorder, em(0.5f));
  {
    Panel panel("dialog", card);
    FocusTrap trap;
    content(card);
  }
  bool dismissed = mousePressedIn(screen) && !card.contains(mousePosition());
  ImGui::End();
  return dismissed;
}

bool anyPopupOpen() { return !ImGui::GetCurrentContext()->OpenPopupStack.empty(); }

void closePopups() {
  if (anyPopupOpen())
    ImGui::ClosePopupToLevel(0, true);
}

std::optional<size_t> dropdown(Id id, Rect box, llvm::ArrayRef<std::string> items, size_t current) {
  box = box.centered(box.width(), controlHeight());
  bool open = Button{}.draw(id, box);
  Rect face = box.inset(em(0.6f), 0);
  icon(face.cutRight(em(0.9f)), Icon::Down, Role::Faint);
  text(face, items[current]);

  // One popup is open at a time, so they can share a scroll position.
  static RowScroll scroll;
  if (open)
    scroll.reveal(current);
  float padding = em(0.3f);
  float height = std::min<size_t>(items.size(), 14) * rowHeight() + 2 * padding;
  std::optional<size_t> picked;
  popup(id, open, Rect::sized(box.left, box.bottom + em(0.15f), box.width(), height),
        [&](Rect area) {
          scroll.draw(area.inset(padding, padding), items.size(), rowHeight(),
                      [&](size_t i, Rect row) {
                        if (listRow({"item", i}, row, i == current).clicked)
                          picked = i;
                        text(row.inset(padding, 0), items[i]);
                      });
          return picked.has_value();
        });
  return picked;
}

} // namespace passlens::ui
