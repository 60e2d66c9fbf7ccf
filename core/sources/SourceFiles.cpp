#include "core/sources/SourceFiles.h"

#include "core/trace/TraceFile.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace passlens {

std::vector<std::string> filesRead(const SourceOptions &source) {
  std::vector<std::string> files =
      source.command.empty() ? std::vector{source.path} : source.command;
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
