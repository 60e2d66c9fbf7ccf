#include "views/ui/TextField.h"

#include "views/ui/Focus.h"
#include "views/ui/ImGuiVersion.h"

#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

namespace passlens::ui {
namespace {

/// ImGui takes up to this many frames to move the keyboard to a field.
constexpr int kFocusFrames = 3;
int focusAskedAt = -2 * kFocusFrames;

int framesSinceAsked() { return ImGui::GetFrameCount() - focusAskedAt; }

int moveCaretToEnd(ImGuiInputTextCallbackData *field) {
  field->CursorPos = field->SelectionStart = field->SelectionEnd = field->BufTextLen;
  return 0;
}

} // namespace

bool TextField::draw(Id id, Rect box, std::string &value) const {
  box = box.centered(box.width(), controlHeight());
  fill(box, Role::Field, cornerRadius());
  SizedFont sized = ui::font(font);
  float padding = em(0.5f);
  std::string label = id.label();
  ImGuiID number = ImGui::GetID(label.c_str());

  bool wanted = keepsFocus ? !ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() &&
                                 framesSinceAsked() > kFocusFrames
                           : focusStop(number, number, box).arrived;
  pushFont(sized);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                      {padding, std::floor((box.height() - sized.size) / 2)});
  ImGui::SetCursorScreenPos({box.left, box.top});
  ImGui::SetNextItemWidth(box.width());
  if (wanted) {
    ImGui::SetKeyboardFocusHere();
    focusAskedAt = ImGui::GetFrameCount();
  }
  bool arriving = keepsFocus && framesSinceAsked() <= kFocusFrames;
  bool edited = ImGui::InputText(label.c_str(), &value,
                                 arriving ? ImGuiInputTextFlags_CallbackAlways : 0, moveCaretToEnd);
  bool active = ImGui::IsItemActive();
  ImGui::PopStyleVar();
  ImGui::PopFont();
  if (active && !keepsFocus)
    claimFocus(number);
  if (keepsFocus && !active)
    keepAnimating();

  outline(box, active ? Role::Accent : Role::StrongBorder, cornerRadius());
  requireGlyphs(value);
  reportText(value, box);
  if (value.empty())
    text(box.inset(padding + hairline(), 0), hint, {Role::Faint});
  return edited;
}

bool isTyping() {
  const ImGuiContext &context = *ImGui::GetCurrentContext();
  return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
}

void stopTyping() {
  if (isTyping())
    ImGui::ClearActiveID();
}

bool isAboutToType() { return framesSinceAsked() < kFocusFrames; }

} // namespace passlens::ui
