#include "app/window/KeyNames.h"

#include "llvm/ADT/StringRef.h"

#include <GLFW/glfw3.h>

namespace passlens::window {
namespace {

std::string baseKeyName(int key, int scancode) {
  switch (key) {
  case GLFW_KEY_LEFT:
    return "Left";
  case GLFW_KEY_RIGHT:
    return "Right";
  case GLFW_KEY_UP:
    return "Up";
  case GLFW_KEY_DOWN:
    return "Down";
  case GLFW_KEY_PAGE_UP:
    return "PageUp";
  case GLFW_KEY_PAGE_DOWN:
    return "PageDown";
  case GLFW_KEY_HOME:
    return "Home";
  case GLFW_KEY_END:
    return "End";
  case GLFW_KEY_ESCAPE:
    return "Esc";
  case GLFW_KEY_TAB:
    return "Tab";
  case GLFW_KEY_BACKSPACE:
    return "Backspace";
  case GLFW_KEY_DELETE:
    return "Delete";
  case GLFW_KEY_SPACE:
    return "Space";
  case GLFW_KEY_ENTER:
  case GLFW_KEY_KP_ENTER:
    return "Enter";
  default:
    break;
  }
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12)
    return "F" + std::to_string(key - GLFW_KEY_F1 + 1);
  // Go by what the key types, unless that is not Latin or the key is one of the digits.
  llvm::StringRef typed = glfwGetKeyName(key, scancode);
  if (typed.size() == 1 && (key < GLFW_KEY_0 || key > GLFW_KEY_9))
    return typed.upper();
  return key > GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT ? std::string(1, key) : "";
}

} // namespace

std::string keyName(int key, int scancode, int modifiers) {
  std::string base = baseKeyName(key, scancode);
  if (base == "=" && (modifiers & GLFW_MOD_SHIFT)) {
    base = "+";
    modifiers &= ~GLFW_MOD_SHIFT;
  }
  if ((modifiers & GLFW_MOD_ALT) && key >= GLFW_KEY_RIGHT && key <= GLFW_KEY_UP)
    return (modifiers & GLFW_MOD_SHIFT ? "Alt+Shift+" : "Alt+") + base;
  if (base.empty() || (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)))
    return "";
  return std::string(modifiers & GLFW_MOD_CONTROL ? "Ctrl+" : "") +
         (modifiers & GLFW_MOD_SHIFT ? "Shift+" : "") + base;
}

} // namespace passlens::window
