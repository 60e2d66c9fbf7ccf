// The long descriptions of passes, which MLIR keeps in its sources but not in its libraries.
#pragma once

#include "llvm/ADT/StringMap.h"

#include <string>
#include <vector>

namespace passlens::views {

struct Paragraph {
  std::string text;
  /// Code keeps its line breaks.
  bool isCode = false;
};

/// By the pass's argument.
using Explanations = llvm::StringMap<std::vector<Paragraph>>;

/// Reads what the build made of our passes and of upstream's with `mlir-tblgen -gen-pass-doc`.
Explanations readExplanations();

} // namespace passlens::views
