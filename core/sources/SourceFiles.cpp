#include "core/sources/SourceFiles.h"

#include "core/support/Files.h"
#include "core/trace/TraceFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace passlens {

std::vector<std::string> filesRead(const SourceOptions &source) {
  std::vector<std::string> files =
      source.command.empty() ? std::vector{source.path} : source.command;
  // A word can be a line for a shell, or name a file of more words.
  for (llvm::StringRef word : source.command) {
    std::string more;
    if (word.consume_front("@") && llvm::sys::fs::is_regular_file(word))
      more = llvm::expectedToOptional(readFile(word)).value_or("");
    more += " " + word.str();
    llvm::SmallVector<llvm::StringRef> parts;
    llvm::SplitString(more, parts, " \t\r\n'\";&|<>()");
    files.insert(files.end(), parts.begin(), parts.end());
  }
  llvm::append_range(files, source.passPlugins);
  llvm::append_range(files, source.dialectPlugins);
  return files;
}

std::string exportStem(const SourceOptions &source) {
  llvm::StringRef path = source.command.empty() ? source.path : source.command.front();
  llvm::StringRef stem = llvm::sys::path::stem(path.rtrim('/'));
  return stem.trim(".-").empty() ? "run" : stem.str();
}

bool isPlainTraceFile(llvm::StringRef path) {
  if (path == "-" || !llvm::sys::fs::is_regular_file(path))
    return false;
  auto start = llvm::MemoryBuffer::getFileSlice(path, TraceFile::magic.size(), /*Offset=*/0,
                                                /*IsVolatile=*/true);
  return start && (*start)->getBuffer() == TraceFile::magic;
}

} // namespace passlens
