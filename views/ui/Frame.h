// What one frame leaves behind besides its pixels, and the panels that it is divided into.
#pragma once

#include "views/ui/Rect.h"
#include "views/ui/Theme.h"

#include "llvm/ADT/StringRef.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace passlens::ui {

struct DrawnText {
  std::string text;
  /// The innermost `Panel` around it.
  std::string panel;
  Rect box;
};

struct FrameReport {
  /// Something is moving, so draw again soon even without input.
  bool animating = false;
  /// The visible text, if it was asked for.
  std::optional<std::vector<DrawnText>> texts;
  /// The area of each `Panel`, by name.
  std::map<std::string, Rect> panels;
};

/// Opens the one ImGui window that covers the screen, and returns its area.
Rect beginFrame(bool reportTexts);
FrameReport endFrame();

/// Begins an ImGui window that covers the screen and draws nothing itself.
Rect beginScreenWindow(const char *name, int extraFlags);

/// Gives the current ImGui window a size, and returns its area.
Rect claimWindow(float width, float height);

void keepAnimating();
/// Adds `text` to the frame's report unless it is clipped away.
void reportText(llvm::StringRef text, Rect box);

/// Clips drawing and the mouse to an area, for as long as it lives.
class Clip {
public:
  explicit Clip(Rect area);
  Clip(const Clip &) = delete;
  ~Clip();
};

/// A clipped area with a background. Its name scopes the ids of its widgets.
class Panel {
public:
  Panel(llvm::StringRef name, Rect area, std::optional<Paint> background = std::nullopt);
  Panel(const Panel &) = delete;
  ~Panel();

private:
  Clip clip;
  llvm::StringRef outerName;
};

Rect screenArea();
Rect visibleArea();
/// Where the `Panel` of this name was in the last frame.
std::optional<Rect> lastAreaOf(const std::string &name);

} // namespace passlens::ui
