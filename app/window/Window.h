// The window's entry point.
#pragma once

#include "core/sources/Session.h"

#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace passlens {

struct WindowOptions {
  /// The file to open. Without one the window shows its welcome page.
  std::optional<std::string> source;
  /// `--pipeline` and the other flags, which apply to every module opened in this window.
  SourceOptions stepping;
  /// A run to compare `source` with.
  std::optional<SourceOptions> other;
};

/// Shows the window until the user closes it. Fails only if no window can be opened: the error
/// names the cause (no display, no OpenGL, missing fonts), and the caller adds the command-line
/// equivalent. Problems with the source are shown in the window.
llvm::Error runWindow(const WindowOptions &options);

} // namespace passlens
