// The text in boxes.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace passlens::graph {

size_t columnsOf(llvm::StringRef text);

/// One row of printable UTF-8, which ends in `…` if it was cut.
std::string printable(llvm::StringRef text, uint32_t maxColumns);

} // namespace passlens::graph
