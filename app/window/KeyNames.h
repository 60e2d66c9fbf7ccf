#pragma once

#include <string>

namespace passlens::window {

/// A key of GLFW's as the command table spells it: "Ctrl+Shift+P". Empty if no command can have it.
std::string keyName(int key, int scancode, int modifiers);

} // namespace passlens::window
