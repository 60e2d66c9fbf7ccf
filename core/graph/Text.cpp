#include "core/graph/Text.h"

#include "core/support/Text.h"
#include "core/support/Utf8.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::graph {

size_t columnsOf(llvm::StringRef text) {
  return llvm::count_if(text, [](char c) { return !isContinuation(c); });
}

std::string printable(llvm::StringRef text, uint32_t maxColumns) {
  std::string safe = terminalSafe(text.take_front(size_t{4} * maxColumns + 4));
  llvm::replace(safe, '\t', ' ');
  llvm::replace(safe, '\n', ' ');
  uint32_t columns = 0;
  size_t cut = 0;
  for (size_t offset = 0; offset < safe.size(); ++offset) {
    if (isContinuation(safe[offset]))
      continue;
    if (++columns > maxColumns)
      return safe.substr(0, cut) + "…";
    cut = offset;
  }
  return safe;
}

} // namespace passlens::graph
