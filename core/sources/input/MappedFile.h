#pragma once

#include "core/support/Descriptor.h"

#include "llvm/Support/Error.h"

#include <chrono>
#include <memory>
#include <mutex>

namespace passlens::logs {

/// A file in our address space. Its text never moves, even as it grows. If another program cuts it
/// short, the lost part reads as zeros and check() fails. One thread grows it; any may read.
class MappedFile {
public:
  static llvm::Expected<std::shared_ptr<MappedFile>> open(Descriptor file, std::string path);
  /// An empty file without a name, for append().
  static llvm::Expected<std::shared_ptr<MappedFile>> temporary();
  MappedFile(const MappedFile &) = delete;
  ~MappedFile();

  llvm::StringRef text() const { return {base, size}; }
  /// Extends text() by what other programs have added. True if there was any.
  llvm::Expected<bool> grow();
  llvm::Error append(llvm::StringRef bytes);

  /// How long ago it was last written to.
  std::chrono::nanoseconds age() const;
  /// Fails if what was read may no longer be what the file held.
  llvm::Error check() const;
  /// Returns the pages that were read to the system. They come back when they are read again.
  void release() const;

private:
  MappedFile(Descriptor file, std::string path) : file(std::move(file)), path(std::move(path)) {}
  uint64_t sampleHash() const;
  llvm::Error tooLarge() const;

  Descriptor file;
  /// Empty for a temporary file.
  std::string path;
  char *base = nullptr;
  size_t reserved = 0, guard = 0;

  mutable std::mutex mutex;
  size_t size = 0;
  uint64_t sample = 0;
};

} // namespace passlens::logs
