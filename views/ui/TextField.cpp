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
ImGuiID activeArea = 0;

int framesSinceAsked() { return ImGui::GetFrameCount() - focusAskedAt; }

/// ImGui 1.86 keeps a field's undo history for the next with the same id, whatever its text is, and
/// then undoes past the end of that.
void forgetEditsUnlessActive(ImGuiID field) {
  ImGuiContext &context = *ImGui::GetCurrentContext();
  if (context.ActiveId != field && context.InputTextState.ID == field)
    context.InputTextState.ID = 0;
}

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
  forgetEditsUnlessActive(number);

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

bool TextArea::draw(Id id, Rect box, std::string &value) const {
  fill(box, Role::Field, cornerRadius());
  std::string label = id.label();
  ImGuiID number = ImGui::GetID(label.c_str());
  forgetEditsUnlessActive(number);
  float padding = em(0.5f);
  bool wanted = focusStop(number, number, box).arrived || takesFocus;
  pushFont(ui::font(font));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {padding, padding});
  ImGui::SetCursorScreenPos({box.left, box.top});
  if (wanted) {
    ImGui::SetKeyboardFocusHere();
    focusAskedAt = ImGui::GetFrameCount();
  }
  bool edited = ImGui::InputTextMultiline(label.c_str(), &value, {box.width(), box.height()});
  ImGui::PopStyleVar();
  ImGui::PopFont();
  bool active = ImGui::GetActiveID() == number;
  if (active)
    claimFocus(activeArea = number);

  outline(box, active ? Role::Accent : Role::StrongBorder, cornerRadius());
  requireGlyphs(value);
  reportText(value, box);
  if (value.empty())
    text(box.inset(padding + hairline(), padding).cutTop(ui::font(font).size), hint, {Role::Faint});
  return edited;
}

bool isTypingLines() { return isTyping() && ImGui::GetActiveID() == activeArea; }

std::string typedText() {
  const ImVector<ImWchar> &typed = ImGui::GetIO().InputQueueCharacters;
  if (typed.empty())
    return "";
  std::string encoded(ImTextCountUtf8BytesFromStr(typed.begin(), typed.end()), '\0');
  ImTextStrToUtf8(encoded.data(), static_cast<int>(encoded.size()) + 1, typed.begin(), typed.end());
  return encoded;
}

std::string clipboardText() { return llvm::StringRef(ImGui::GetClipboardText()).str(); }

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
