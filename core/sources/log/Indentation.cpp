#include "core/sources/log/Indentation.h"

#include "core/sources/log/Dump.h"
#include "core/sources/log/Lines.h"

namespace passlens::logs {

using llvm::StringRef;

bool hasForeignIndentation(const PrintedOp &op) {
  // One odd line is another program's.
  constexpr int kLinesToAsk = 4;
  StringRef rest = op.text;
  if (!takeLine(rest).ends_with('{'))
    return false;
  int foreign = 0;
  while (foreign < kLinesToAsk && !rest.empty()) {
    if (indentOf(rest) == 2)
      return false;
    StringRef line = takeLine(rest);
    if (closesRegion(line))
      break;
    foreign += !line.empty() && !line.starts_with('^');
  }
  return foreign > 0;
}

void reindent(StringRef text, llvm::function_ref<void(StringRef)> write) {
  // So that the text grows by a bounded factor.
  constexpr size_t kMaxLevel = 64;
  for (size_t level = 0; !text.empty(); write("\n")) {
    StringRef line = takeLine(text), code = line.trim(" \t");
    if (!level) {
      level = line == "{-#" || (line.ends_with('{') && startsDump(line));
      write(line);
    } else if (!code.empty()) {
      level -= code.starts_with('}') || code.starts_with(']') || code == "#-}";
      write(std::string(2 * std::min(level - code.starts_with('^'), kMaxLevel), ' '));
      write(code);
      level += code.ends_with('{') || code.ends_with('[');
    }
  }
}

} // namespace passlens::logs
