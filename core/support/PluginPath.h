#pragma once

#include "llvm/Support/FileSystem.h"

namespace passlens {

/// The loader looks for a bare name everywhere but in the current folder.
inline std::string pluginPath(const std::string &given) {
  return given.find('/') == std::string::npos && llvm::sys::fs::exists(given) ? "./" + given
                                                                              : given;
}

} // namespace passlens
