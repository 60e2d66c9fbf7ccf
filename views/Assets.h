// The files that are installed with the program: fonts, themes, samples and pass descriptions.
#pragma once

#include "core/support/Files.h"

#include <filesystem>

namespace passlens::views {

/// `name` is such as `themes/dark.json`.
inline std::string assetPath(llvm::StringRef name) {
  return std::filesystem::path(besideProgram(("../share/passlens/" + name).str()))
      .lexically_normal();
}

} // namespace passlens::views
