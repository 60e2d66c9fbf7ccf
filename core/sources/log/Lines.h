// Walking text by lines, without copying it.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstring>

namespace passlens::logs {

/// Removes the first line from `text`, and gives it without its newline.
inline llvm::StringRef takeLine(llvm::StringRef &text) {
  const void *newline = text.empty() ? nullptr : std::memchr(text.data(), '\n', text.size());
  size_t length = newline ? static_cast<const char *>(newline) - text.data() : text.size();
  llvm::StringRef line = text.take_front(length);
  text = text.drop_front(length + (newline != nullptr));
  return line;
}

inline llvm::StringRef firstLine(llvm::StringRef text) { return takeLine(text); }

/// With its newline, if it has one.
inline llvm::StringRef lastLine(llvm::StringRef text) {
  return text.substr(text.substr(0, text.size() - 1).rfind('\n') + 1);
}

inline size_t indentOf(llvm::StringRef line) {
  size_t indent = 0;
  while (indent < line.size() && line[indent] == ' ')
    ++indent;
  return indent;
}

inline llvm::StringRef between(const char *begin, const char *end) {
  return {begin, static_cast<size_t>(end - begin)};
}

inline size_t countLines(llvm::StringRef text) {
  size_t count = 0;
  for (; !text.empty(); takeLine(text))
    ++count;
  return count;
}

} // namespace passlens::logs
