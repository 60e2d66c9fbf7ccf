#include "app/window/Platform.h"

#include "app/window/KeyNames.h"
#include "views/ui/ImGuiVersion.h"
#include "views/ui/TextField.h"

#include "llvm/ADT/Hashing.h"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

namespace passlens::window {
namespace {

llvm::Error lastError(llvm::StringRef what) {
  const char *description = nullptr;
  glfwGetError(&description);
  return llvm::createStringError(what + " (" + (description ? description : "no reason given") +
                                 ")");
}

/// The application acts on these even in a text field.
bool isNavigationKey(int key, int modifiers) {
  if (ui::isTypingLines() && !(modifiers & GLFW_MOD_CONTROL))
    return key == GLFW_KEY_TAB || key == GLFW_KEY_ESCAPE;
  return llvm::is_contained({GLFW_KEY_TAB, GLFW_KEY_ENTER, GLFW_KEY_KP_ENTER, GLFW_KEY_ESCAPE,
                             GLFW_KEY_UP, GLFW_KEY_DOWN},
                            key);
}

uint64_t hashOf(const ImDrawData &frame) {
  auto bytes = [](const auto &buffer) {
    return llvm::StringRef(reinterpret_cast<const char *>(buffer.Data), buffer.size_in_bytes());
  };
  llvm::hash_code hash(0);
  for (int index = 0; index < frame.CmdListsCount; ++index)
    hash = llvm::hash_combine(hash, bytes(frame.CmdLists[index]->VtxBuffer),
                              bytes(frame.CmdLists[index]->CmdBuffer));
  return hash;
}

GLFWwindow *createWindow() {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 2);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "passlens");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "passlens");
  int width = 1680, height = 1000;
  if (GLFWmonitor *monitor = glfwGetPrimaryMonitor()) {
    int roomAcross = 0, roomDown = 0;
    float scale = 1;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &roomAcross, &roomDown);
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    if (roomAcross > 0 && roomDown > 0) {
      width = std::min<int>(width * scale, roomAcross);
      height = std::min<int>(height * scale, roomDown);
    }
  }
  return glfwCreateWindow(width, height, "passlens", nullptr, nullptr);
}

} // namespace

llvm::Expected<std::unique_ptr<Platform>> Platform::open() {
  if (!glfwInit())
    return lastError("there is no display to open a window on");
  GLFWwindow *window = createWindow();
  if (!window) {
    llvm::Error error = lastError("cannot open a window with OpenGL 3.2");
    glfwTerminate();
    return error;
  }
  return std::unique_ptr<Platform>(new Platform(window));
}

Platform::Platform(GLFWwindow *window) : window(window) {
  glfwSetWindowSizeLimits(window, 800, 480, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  // A blinking caret would need frames while nothing else happens.
  ImGui::GetIO().ConfigInputTextCursorBlink = false;
  ImGui_ImplGlfw_InitForOpenGL(window, /*install_callbacks=*/false);
  ImGui_ImplOpenGL3_Init("#version 150");

  glfwSetWindowUserPointer(window, this);
  glfwSetKeyCallback(window, [](GLFWwindow *w, int key, int scancode, int action, int modifiers) {
    push(w, Key{key, scancode, action, modifiers});
  });
  glfwSetCharCallback(window, [](GLFWwindow *w, unsigned code) { push(w, Character{code}); });
  glfwSetCursorPosCallback(window, [](GLFWwindow *w, double x, double y) {
    push(w, ui::Point{static_cast<float>(x), static_cast<float>(y)});
  });
  glfwSetCursorEnterCallback(window, [](GLFWwindow *w, int entered) {
    double x = -1, y = -1;
    if (entered || glfwGetMouseButton(w, GLFW_MOUSE_BUTTON_LEFT))
      glfwGetCursorPos(w, &x, &y);
    push(w, ui::Point{static_cast<float>(x), static_cast<float>(y)});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow *w, int button, int action, int) {
    push(w, MouseButton{button, action == GLFW_PRESS});
  });
  glfwSetScrollCallback(window, [](GLFWwindow *w, double x, double y) { push(w, Wheel{x, y}); });
  glfwSetWindowRefreshCallback(window, [](GLFWwindow *w) { of(w).presentedHash.reset(); });
  glfwSetDropCallback(window, [](GLFWwindow *w, int count, const char **paths) {
    if (count > 0)
      push(w, Drop{paths[0]});
  });
}

Platform::~Platform() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwDestroyWindow(window);
  glfwTerminate();
}

Platform &Platform::of(GLFWwindow *window) {
  return *static_cast<Platform *>(glfwGetWindowUserPointer(window));
}

void Platform::push(GLFWwindow *window, Event event) {
  auto &events = of(window).events;
  // A held key must not keep acting after it is let go.
  if (auto *key = std::get_if<Key>(&event); key && key->action == GLFW_REPEAT && !events.empty())
    return;
  events.push_back(std::move(event));
}

bool Platform::waitForInput(std::optional<double> timeoutSeconds) {
  if (!events.empty() || timeoutSeconds == 0.0)
    glfwPollEvents();
  else if (timeoutSeconds)
    glfwWaitEventsTimeout(*timeoutSeconds);
  else
    glfwWaitEvents();
  return !events.empty();
}

void Platform::wake() { glfwPostEmptyEvent(); }

bool Platform::needsOwnFrame(const Event &event) {
  const auto *key = std::get_if<Key>(&event);
  if (!key)
    return std::holds_alternative<MouseButton>(event);
  if (key->key >= GLFW_KEY_LEFT_SHIFT && key->key <= GLFW_KEY_RIGHT_SUPER)
    return false;
  // A text field takes any number of characters at once, but must see other keys go down and up.
  if (ui::isTyping())
    return key->key >= GLFW_KEY_ESCAPE || (key->modifiers & GLFW_MOD_CONTROL);
  return key->action != GLFW_RELEASE;
}

void Platform::handOver(const Event &event, FrameInput &input) {
  if (const auto *key = std::get_if<Key>(&event)) {
    if (key->action == GLFW_RELEASE || !isNavigationKey(key->key, key->modifiers))
      ImGui_ImplGlfw_KeyCallback(window, key->key, key->scancode, key->action, key->modifiers);
    // On X11 a modifier's own event tells the state before it.
    auto holds = [&](int modifier, int left, int right) {
      return key->key == left || key->key == right ? key->action != GLFW_RELEASE
                                                   : (key->modifiers & modifier) != 0;
    };
    ui::setModifiers(holds(GLFW_MOD_CONTROL, GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL),
                     holds(GLFW_MOD_SHIFT, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT));
    if (std::string name = keyName(key->key, key->scancode, key->modifiers);
        key->action != GLFW_RELEASE && !name.empty()) {
      ++presses;
      mouseAtRest = !buttons[GLFW_MOUSE_BUTTON_LEFT];
      input.key = std::move(name);
    }
  } else if (const auto *character = std::get_if<Character>(&event)) {
    ImGui_ImplGlfw_CharCallback(window, character->code);
  } else if (const auto *position = std::get_if<ui::Point>(&event)) {
    mouse = *position;
    mouseAtRest = false;
  } else if (const auto *button = std::get_if<MouseButton>(&event)) {
    if (button->button < static_cast<int>(buttons.size()))
      buttons[button->button] = button->down;
    presses += !button->down;
    if (!button->down &&
        (button->button == GLFW_MOUSE_BUTTON_4 || button->button == GLFW_MOUSE_BUTTON_5))
      input.key = button->button == GLFW_MOUSE_BUTTON_4 ? "Alt+Left" : "Alt+Right";
    mouseAtRest = false;
  } else if (const auto *wheel = std::get_if<Wheel>(&event)) {
    ImGui_ImplGlfw_ScrollCallback(window, wheel->x, wheel->y);
    mouseAtRest = false;
  } else {
    input.droppedFile = std::get<Drop>(event).path;
  }
}

FrameInput Platform::takeInput() {
  FrameInput input;
  for (bool first = true; !events.empty() && !ui::isAboutToType(); first = false) {
    bool alone = needsOwnFrame(events.front());
    if (alone && !first)
      break;
    handOver(events.front(), input);
    events.pop_front();
    // A key's character goes with it, and not to a field that the key opens.
    if (alone && !events.empty() && std::holds_alternative<Character>(events.front())) {
      handOver(events.front(), input);
      events.pop_front();
    }
    if (alone)
      break;
  }
  return input;
}

void Platform::beginFrame() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ui::setMouse(mouseAtRest ? ui::Point{-1, -1} : mouse, buttons);
}

void Platform::present(bool fontsChanged) {
  // Without a graphics card, drawing the pixels is nearly all that a frame costs.
  uint64_t hash = hashOf(*ImGui::GetDrawData());
  if (std::exchange(presentedHash, hash) == hash && !fontsChanged)
    return;
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(window);
}

void Platform::hide() { glfwHideWindow(window); }

bool Platform::takeCloseRequest() {
  bool requested = glfwWindowShouldClose(window);
  glfwSetWindowShouldClose(window, GLFW_FALSE);
  return requested;
}

void Platform::setTitle(const std::string &newTitle) {
  if (std::exchange(title, newTitle) != newTitle)
    glfwSetWindowTitle(window, title.c_str());
}

float Platform::scale() const {
  float contentScale = 1;
  glfwGetWindowContentScale(window, &contentScale, nullptr);
  return std::max(1.0f, contentScale / pixelDensity());
}

float Platform::pixelDensity() const {
  int width = 0, pixels = 0;
  glfwGetWindowSize(window, &width, nullptr);
  glfwGetFramebufferSize(window, &pixels, nullptr);
  return width > 0 && pixels > 0 ? static_cast<float>(pixels) / width : 1;
}

} // namespace passlens::window
