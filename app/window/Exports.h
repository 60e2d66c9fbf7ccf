// The files that the window can write.
#pragma once

#include "app/window/Workspace.h"

namespace passlens::window {

struct Export {
  std::string suggestedName;
  /// Holds all that it needs, and runs off the UI thread. It never replaces the source.
  std::function<llvm::Error(const std::string &path)> write;
};

/// What `command` would write of the selected step, if it is an export.
std::optional<Export> exportFor(views::Command command, const Workspace &workspace);

} // namespace passlens::window
