#include "core/worker/StepInfo.h"

#include "llvm/Support/FormatVariadic.h"

#include <array>

namespace passlens {

std::string PassInfo::spelling() const {
  std::string text;
  for (const std::string &op : nesting)
    text += op + "(";
  text += argument + (options.empty() ? "" : "{" + options + "}");
  return text + std::string(nesting.size(), ')');
}

std::string SourceLocation::str() const {
  if (!line)
    return full.empty() ? file : full;
  return llvm::formatv("{0}:{1}:{2}", file, line, column);
}

std::string Diagnostic::str() const {
  std::string place = location.str();
  std::string text = llvm::formatv("{0}{1}{2}: {3}\n", place, place.empty() ? "" : ": ",
                                   toString(severity), message);
  for (const Diagnostic &note : notes)
    text += note.str();
  return text;
}

llvm::StringRef toString(Severity severity) {
  return std::array{"error", "warning", "remark", "note"}[static_cast<size_t>(severity)];
}

llvm::StringRef toString(StepStatus status) {
  return std::array{"ok", "failed", "crashed", "hung"}[static_cast<size_t>(status)];
}

} // namespace passlens
