// The operating system's window, its OpenGL context, and its input.
#pragma once

#include "views/ui/Rect.h"

#include "llvm/Support/Error.h"

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

struct GLFWwindow;

namespace passlens::window {

/// What the application, rather than ImGui, acts on in one frame.
struct FrameInput {
  /// Spelled as in the command table, or empty.
  std::string key;
  std::optional<std::string> droppedFile;
};

class Platform {
public:
  static llvm::Expected<std::unique_ptr<Platform>> open();
  ~Platform();

  /// Sleeps until there is input or `wake` is called, or for at most `timeoutSeconds`. Returns
  /// whether there is input.
  bool waitForInput(std::optional<double> timeoutSeconds);
  /// May be called from any thread.
  static void wake();

  /// Hands ImGui as many events as it can take in one frame. The rest wait for the next, so that
  /// quick clicks and keys are neither lost nor reordered when frames are slow.
  FrameInput takeInput();
  void beginFrame();
  /// Shows the frame, unless it looks like the last one. `fontsChanged` says that it cannot.
  void present(bool fontsChanged);
  void hide();
  /// How many key presses and clicks have been handed over.
  size_t pressesHandled() const { return presses; }

  /// Whether the close button was pressed since the last call.
  bool takeCloseRequest();
  void setTitle(const std::string &title);
  /// The monitor's scale, in window coordinates; and pixels per window coordinate.
  float scale() const;
  float pixelDensity() const;

private:
  struct Key {
    int key, scancode, action, modifiers;
  };
  struct Character {
    unsigned code;
  };
  struct MouseButton {
    int button;
    bool down;
  };
  struct Wheel {
    double x, y;
  };
  struct Drop {
    std::string path;
  };
  using Event = std::variant<Key, Character, ui::Point, MouseButton, Wheel, Drop>;

  explicit Platform(GLFWwindow *window);
  static void push(GLFWwindow *window, Event event);
  static Platform &of(GLFWwindow *window);
  static bool needsOwnFrame(const Event &event);
  void handOver(const Event &event, FrameInput &input);

  GLFWwindow *window;
  std::deque<Event> events;
  ui::Point mouse{-1, -1};
  std::array<bool, 3> buttons{};
  /// From a key press until the mouse is used again, nothing is hovered, so no tooltip is in the
  /// way.
  bool mouseAtRest = false;
  size_t presses = 0;
  std::optional<uint64_t> presentedHash;
  std::string title;
};

} // namespace passlens::window
