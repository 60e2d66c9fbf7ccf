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

/// The length of `text` up to and with its last newline.
inline size_t lengthOfWholeLines(llvm::StringRef text) {
  const void *newline = text.empty() ? nullptr : memrchr(text.data(), '\n', text.size());
  return newline ? static_cast<const char *>(newline) + 1 - text.data() : 0;
}

/// With its newline, if it has one.
inline llvm::StringRef lastLine(llvm::StringRef text) {
  return text.substr(lengthOfWholeLines(text.substr(0, text.size() - 1)));
}

/// Removes the lines that start with a space from the start of `text`, and gives their number.
inline size_t takeIndentedLines(llvm::StringRef &text) {
  constexpr size_t kBlock = 128;
  size_t count = 0;
  if (!text.starts_with(' '))
    return count;
  // The inner loop has no branch, so that it is compiled to vector instructions.
  const char *block = text.data();
  for (; static_cast<size_t>(text.end() - block) > kBlock; block += kBlock) {
    uint8_t newlines = 0, unindented = 0;
    for (size_t at = 0; at < kBlock; ++at) {
      newlines += block[at] == '\n';
      unindented |= (block[at] == '\n') & (block[at + 1] != ' ');
    }
    if (unindented)
      break;
    count += newlines;
  }
  text = text.drop_front(block - text.data());
  do {
    takeLine(text);
    ++count;
  } while (text.starts_with(' '));
  return count;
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
  constexpr size_t kBlock = 128;
  size_t count = !text.empty() && !text.ends_with('\n');
  for (; text.size() >= kBlock; text = text.drop_front(kBlock)) {
    uint8_t newlines = 0;
    for (size_t at = 0; at < kBlock; ++at)
      newlines += text.data()[at] == '\n';
    count += newlines;
  }
  return count + text.count('\n');
}

} // namespace passlens::logs
