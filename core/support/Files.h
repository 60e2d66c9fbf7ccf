#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <string>

namespace passlens {

class Leftover;

/// `relative`, resolved against the folder that holds the running program.
std::string besideProgram(llvm::StringRef relative);

/// The path of one of our programs, such as `passlens-opt`.
llvm::Expected<std::string> findSiblingProgram(llvm::StringRef name);

/// Reads a file, a pipe or, for `-`, standard input.
llvm::Expected<std::string> readFile(llvm::StringRef path);

/// Fails if `output` is one of `inputs` under any name. An input of `-` is standard input.
llvm::Error checkNotAnInput(llvm::StringRef output, llvm::ArrayRef<std::string> inputs);

/// Makes `path` an input of every later output of this process. For plugins.
void protectInput(llvm::StringRef path);

/// Has `fill` make a file under a temporary name, then moves it to `path`. If anything fails, what
/// was at `path` is left whole. A symbolic link is followed, and an input is never replaced.
llvm::Error replaceFile(llvm::StringRef path, llvm::ArrayRef<std::string> inputs,
                        llvm::function_ref<llvm::Error(llvm::StringRef temporaryPath)> fill);

/// As replaceFile, for a stream. A pipe or a device is written in place. `-` is standard output,
/// and if that is a terminal it gets no control characters.
llvm::Error writeFile(llvm::StringRef path, llvm::ArrayRef<std::string> inputs,
                      llvm::function_ref<llvm::Error(llvm::raw_ostream &)> write);

/// A new private folder, which is removed with its contents when this is destroyed or our
/// process dies.
class TemporaryFolder {
public:
  static llvm::Expected<TemporaryFolder> create();
  TemporaryFolder(TemporaryFolder &&other) noexcept;
  ~TemporaryFolder();

  /// The path of `name` in this folder.
  std::string file(llvm::StringRef name) const;

private:
  explicit TemporaryFolder(std::unique_ptr<Leftover> folder);

  std::unique_ptr<Leftover> folder;
};

} // namespace passlens
