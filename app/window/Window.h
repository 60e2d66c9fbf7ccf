// The window's entry point.
#pragma once

#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace passlens {

struct WindowOptions {
  /// The file to open. Without one the window shows its welcome page.
  std::optional<std::string> source;
  /// `--pipeline` and each `--device`, which apply to every module opened in this window.
  std::optional<std::string> pipeline;
  std::vector<std::string> devices;
};

/// Shows the window until the user closes it. Fails only if no window can be opened: the error
/// names the cause (no display, no OpenGL, missing fonts), and the caller adds the command-line
/// equivalent. Problems with the source are shown in the window.
llvm::Error runWindow(const WindowOptions &options);

} // namespace passlens
