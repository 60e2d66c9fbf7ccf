#include "views/ui/Focus.h"

#include "views/ui/Fonts.h"
#include "views/ui/Frame.h"

#include "llvm/ADT/STLExtras.h"

#include <imgui.h>

namespace passlens::ui {
namespace {

struct Stop {
  uint32_t id, group;
  bool selected;
};

struct {
  std::vector<Stop> drawing, drawn;
  bool sealed = false;
  uint32_t focused = 0;
  Focus pending;
  std::optional<Rect> arrival;
} state;

} // namespace

void moveFocus(FocusMove move) {
  const std::vector<Stop> &stops = state.drawn;
  if (stops.empty())
    return;
  bool forward = move == FocusMove::Next || move == FocusMove::NextGroup;
  auto next = [&](size_t index) {
    return (index + (forward ? 1 : stops.size() - 1)) % stops.size();
  };
  size_t from =
      llvm::find_if(stops, [](Stop stop) { return stop.id == state.focused; }) - stops.begin();
  size_t to = from < stops.size() ? next(from) : forward ? 0 : stops.size() - 1;
  if (from < stops.size() && (move == FocusMove::NextGroup || move == FocusMove::PreviousGroup)) {
    while (to != from && stops[to].group == stops[from].group)
      to = next(to);
    if (to == from)
      to = next(from);
    for (size_t other = to;
         stops[to].group != stops[from].group && stops[other].group == stops[to].group;
         other = next(other))
      if (stops[other].selected)
        to = other;
  }
  state.focused = stops[to].id;
  state.pending = {.arrived = true};
}

void activateFocus() { state.pending.activated = true; }

void clearFocus() { state.focused = 0; }

void claimFocus(uint32_t id) { state.focused = id; }

bool hasFocus() { return state.focused != 0; }

Focus focusStop(uint32_t id, uint32_t group, Rect box, bool selected) {
  if (!state.sealed)
    state.drawing.push_back({id, group, selected});
  if (id != state.focused)
    return {};
  Rect visible = visibleArea();
  ImDrawList &canvas = *ImGui::GetForegroundDrawList();
  canvas.PushClipRect({visible.left, visible.top}, {visible.right, visible.bottom});
  canvas.AddRect({box.left, box.top}, {box.right, box.bottom}, Paint(Role::Text).packed(), em(0.3f),
                 0, 2 * hairline());
  canvas.PopClipRect();
  if (state.pending.arrived)
    state.arrival = box;
  return state.pending;
}

std::optional<Rect> takeFocusArrival() { return std::exchange(state.arrival, std::nullopt); }

FocusTrap::FocusTrap() {
  state.drawing.clear();
  state.sealed = false;
}

FocusTrap::~FocusTrap() { state.sealed = true; }

void endFocusFrame() {
  state.drawn = std::exchange(state.drawing, {});
  state.sealed = false;
  state.pending = {};
  if (ImGui::IsAnyMouseDown() ||
      llvm::none_of(state.drawn, [](Stop stop) { return stop.id == state.focused; }))
    clearFocus();
}

} // namespace passlens::ui
