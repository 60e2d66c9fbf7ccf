#include "core/support/Files.h"

#include "core/support/Errors.h"
#include "core/support/Text.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

#include <filesystem>
#include <utility>

namespace passlens {
namespace fs = llvm::sys::fs;
namespace {

llvm::Error cannotWrite(llvm::StringRef path, std::error_code cause) {
  return makeError("cannot write '{0}': {1}", path, cause.message());
}

llvm::Error writeInPlace(llvm::StringRef path, llvm::StringRef shownPath,
                         llvm::function_ref<llvm::Error(llvm::raw_ostream &)> write) {
  std::error_code cause;
  llvm::raw_fd_ostream stream(path, cause);
  if (cause)
    return cannotWrite(shownPath, cause);
  llvm::Error error = write(stream);
  stream.flush();
  cause = stream.error();
  stream.clear_error();
  if (error || !cause)
    return error;
  return cannotWrite(shownPath, cause);
}

llvm::Error writeToTerminal(llvm::function_ref<llvm::Error(llvm::raw_ostream &)> write) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::Error error = write(stream);
  llvm::outs() << terminalSafe(text);
  return error;
}

/// Every file below a folder of dumps is read, but for traces.
bool isDumpIn(llvm::StringRef folder, llvm::StringRef file) {
  llvm::SmallString<256> outer, inner;
  return fs::is_directory(folder) && !file.ends_with(".lens") && !fs::real_path(folder, outer) &&
         !fs::real_path(file, inner) && inner.starts_with((outer + "/").str());
}

} // namespace

std::string besideProgram(llvm::StringRef relative) {
  std::filesystem::path program = fs::getMainExecutable("", nullptr);
  return (program.parent_path() / relative.str()).lexically_normal();
}

llvm::Expected<std::string> findSiblingProgram(llvm::StringRef name) {
  std::string path = besideProgram(name);
  if (!fs::can_execute(path))
    return makeError("'{0}' is missing; build or install all the programs of passlens", path);
  return path;
}

llvm::Expected<std::string> readFile(llvm::StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path, /*IsText=*/false,
                                                   /*RequiresNullTerminator=*/false);
  if (!buffer)
    return makeError("cannot read '{0}': {1}", path, buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

llvm::Error checkNotAnInput(llvm::StringRef output, llvm::ArrayRef<std::string> inputs) {
  for (const std::string &input : inputs)
    if (fs::is_regular_file(output) &&
        (fs::equivalent(output, input == "-" ? "/dev/stdin" : input) || isDumpIn(input, output)))
      return makeError("'{0}' is an input and would be replaced; choose another output", output);
  return llvm::Error::success();
}

llvm::Error replaceFile(llvm::StringRef path, llvm::ArrayRef<std::string> inputs,
                        llvm::function_ref<llvm::Error(llvm::StringRef)> fill) {
  if (llvm::Error error = checkNotAnInput(path, inputs))
    return error;
  llvm::SmallString<256> target(path);
  unsigned mode = fs::all_read | fs::all_write;
  if (fs::file_status old; !fs::status(path, old)) {
    if (!fs::is_regular_file(old))
      return makeError("cannot write '{0}': it is not a file; name a file", path);
    if (std::error_code cause = fs::access(path, fs::AccessMode::Write))
      return cannotWrite(path, cause);
    if (std::error_code cause = fs::real_path(path, target))
      return cannotWrite(path, cause);
    mode = old.permissions();
  }

  // Only the last part of the name is a model: a folder's name may hold '%' too.
  llvm::SmallString<32> name;
  fs::createUniquePath(".passlens-%%%%%%%%%%%%", name, /*MakeAbsolute=*/false);
  llvm::SmallString<256> temporary = llvm::sys::path::parent_path(target);
  llvm::sys::path::append(temporary, name);
  auto file = fs::openNativeFileForWrite(temporary, fs::CD_CreateNew, fs::OF_None, mode);
  if (!file)
    return cannotWrite(path, llvm::errorToErrorCode(file.takeError()));
  llvm::scope_exit cleanUp([&] {
    std::ignore = fs::remove(temporary);
    llvm::sys::DontRemoveFileOnSignal(temporary);
  });
  llvm::sys::RemoveFileOnSignal(temporary);
  if (std::error_code cause = fs::closeFile(*file))
    return cannotWrite(path, cause);
  if (llvm::Error error = fill(temporary))
    return error;
  if (std::error_code cause = fs::rename(temporary, target))
    return cannotWrite(path, cause);
  return llvm::Error::success();
}

llvm::Error writeFile(llvm::StringRef path, llvm::ArrayRef<std::string> inputs,
                      llvm::function_ref<llvm::Error(llvm::raw_ostream &)> write) {
  if (path == "-")
    return llvm::outs().is_displayed() ? writeToTerminal(write) : write(llvm::outs());
  if (fs::file_status status; !fs::status(path, status) && fs::is_other(status))
    return writeInPlace(path, path, write);
  return replaceFile(path, inputs, [&](llvm::StringRef temporary) {
    return writeInPlace(temporary, path, write);
  });
}

llvm::Expected<TemporaryFolder> TemporaryFolder::create() {
  llvm::SmallString<128> path;
  if (std::error_code cause = fs::createUniqueDirectory("passlens", path))
    return makeError("cannot make a temporary folder: {0}; check TMPDIR", cause.message());
  return TemporaryFolder(path.str().str());
}

TemporaryFolder::TemporaryFolder(TemporaryFolder &&other) noexcept
    : path(std::exchange(other.path, {})) {}

TemporaryFolder::~TemporaryFolder() {
  if (!path.empty())
    std::ignore = fs::remove_directories(path);
}

std::string TemporaryFolder::file(llvm::StringRef name) const { return path + "/" + name.str(); }

} // namespace passlens
