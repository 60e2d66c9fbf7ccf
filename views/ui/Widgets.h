// Controls. Each is given its place, and an id that is unique within its panel.
#pragma once

#include "views/ui/Draw.h"
#include "views/ui/Frame.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>
#include <string>

namespace passlens::ui {

struct Id {
  Id(const char *name, size_t index = 0) : name(name), index(index) {}
  /// As ImGui wants it.
  std::string label() const;

  const char *name;
  size_t index;
};

struct Interaction {
  bool hovered = false;
  /// The button went down on it this frame; is down since; came up on it.
  bool pressed = false, held = false, clicked = false;
  bool doubleClicked = false;
};

/// Where areas overlap, the one that is asked first gets the mouse.
Interaction interact(Id id, Rect box);
/// The same for something that the keyboard can also reach and press.
Interaction control(Id id, Rect box, bool selected = false);
/// Whether the mouse is in the visible part of `box`, whatever it is over there.
bool mouseOver(Rect box);
/// Whether the button went down in `box`, whatever took the click.
bool mousePressedIn(Rect box);
bool mouseHeld();
bool mouseMoved();
Point mousePosition();
bool shiftHeld();
bool controlHeld();
/// Notches that the wheel turned over `box`; positive is up and left.
Point wheelOver(Rect box);
void showTextCursor();
void copyToClipboard(const std::string &text);

/// Shown once the mouse has rested. `key` is a shortcut.
void tooltip(llvm::StringRef body, llvm::StringRef key = "");

struct Button {
  enum class Look : uint8_t { Flat, Framed, Primary };

  llvm::StringRef label;
  Icon icon = Icon::None;
  Look look = Look::Framed;
  bool enabled = true;
  /// For a button that toggles.
  bool on = false;
  llvm::StringRef tip, key;

  float width() const;
  /// Centred vertically in `box`. Returns whether it was clicked.
  bool draw(Id id, Rect box) const;
  /// At one end of `row`, from which it removes the room it took.
  bool drawIn(Id id, Rect &row, Align side = Align::Left) const;
};

/// The background of a row that can be picked.
Interaction listRow(Id id, Rect box, bool selected);

/// A short label on a tinted pill, at one end of `row`.
void badge(Rect &row, llvm::StringRef label, Role role, Align side = Align::Left);
/// A shortcut drawn as a key, at one end of `row`.
void keyCap(Rect &row, llvm::StringRef key, Align side = Align::Left);
/// A small heading, cut from the top of `column`.
void caption(Rect &column, llvm::StringRef title);
void progressBar(Rect box, float fraction);
/// Cuts a bar with a rule under it from the top of `area`, and returns the room for its content.
Rect headerBar(Rect &area);

struct Tab {
  llvm::StringRef label;
  Icon icon;
  llvm::StringRef tip, key;
  /// A count beside the label.
  std::string badge;
  Role badgeRole = Role::Weak;
  /// Left out unless its panel is in front.
  bool hidden = false;
};
/// Draws tabs from the left of `strip` and returns the one that was clicked.
std::optional<size_t> tabs(Rect &strip, llvm::ArrayRef<Tab> items, size_t current, bool focused);

enum class Edge : uint8_t { Left, Right, Bottom };
/// The nearest size that a pane at a side of `area` may have.
float limitPane(Rect area, Edge side, float ems);
/// Cuts a pane of `size` ems from a side of `area`, with an edge that can be dragged.
Rect splitOff(Id id, Rect &area, Edge side, float &size);

/// The height of buttons and fields, and of rows in lists.
inline float controlHeight() { return em(1.65f); }
inline float rowHeight() { return em(1.5f); }
inline float cornerRadius() { return em(0.3f); }

} // namespace passlens::ui
