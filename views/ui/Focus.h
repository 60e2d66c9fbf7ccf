// The keyboard's focus ring, which lets every control be reached without a mouse.
#pragma once

#include "views/ui/Rect.h"

#include <cstdint>
#include <optional>

namespace passlens::ui {

/// A group is a run of controls of one kind, such as the rows of a list.
enum class FocusMove : uint8_t { Next, Previous, NextGroup, PreviousGroup };

/// These three are called between frames.
void moveFocus(FocusMove move);
void activateFocus();
void clearFocus();
bool hasFocus();

struct Focus {
  /// The ring came here, or Enter was pressed here, since the last frame.
  bool arrived = false, activated = false;
};
/// Makes a control a stop of the ring, in the order of drawing. The ring enters a group at its
/// `selected` control.
Focus focusStop(uint32_t id, uint32_t group, Rect box, bool selected = false);

/// Puts the ring on a control that has taken the keyboard in some other way.
void claimFocus(uint32_t id);

/// Where the ring has just arrived, if that was drawn since the last call.
std::optional<Rect> takeFocusArrival();

/// While it lives, a popup or dialog is drawn, and only its controls can have the ring.
class FocusTrap {
public:
  FocusTrap();
  FocusTrap(const FocusTrap &) = delete;
  ~FocusTrap();
};

void endFocusFrame();

} // namespace passlens::ui
