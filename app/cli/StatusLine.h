#pragma once

#include "llvm/Support/raw_ostream.h"

#include <string>

namespace passlens {

/// Writes over the terminal's last line, if stderr is a terminal. An empty text clears the line.
inline void showStatus(const std::string &text) {
  if (llvm::errs().is_displayed())
    llvm::errs() << "\r\x1B[K" + text;
}

} // namespace passlens
