#pragma once

#include "core/sources/input/MappedFile.h"

#include <functional>

namespace passlens::logs {

/// The bytes of a file or a pipe, unpacked and in UTF-8. A plain file is read where it lies; all
/// else is copied to a temporary file as it comes.
class Input {
public:
  /// Called every so often while a pipe is silent. If it returns false, the input ends.
  using Waiting = std::function<bool()>;

  /// `-` is standard input.
  static llvm::Expected<std::unique_ptr<Input>> open(llvm::StringRef path, Waiting waiting);
  static llvm::Expected<std::unique_ptr<Input>> open(Descriptor file, std::string name,
                                                     Waiting waiting);
  ~Input();

  /// Extends text(), waiting for a pipe if need be. False at the end.
  llvm::Expected<bool> readMore();
  llvm::StringRef text() const { return mapped->text(); }
  bool isInPlace() const { return !stream; }
  bool isPipe() const;
  bool isCompressed() const;
  /// The share of the file that lies before `offset` of text(). Negative for a pipe.
  double progress(size_t offset) const;

  std::string name;
  Waiting waiting;
  std::shared_ptr<MappedFile> mapped;
  /// Why compressed data ended too early, if it did.
  std::string damage;

private:
  class Stream;
  Input();

  std::unique_ptr<Stream> stream;
};

} // namespace passlens::logs
