#include "core/support/Files.h"

#include "core/support/Descriptor.h"
#include "core/support/Errors.h"
#include "core/support/Leftover.h"
#include "core/support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <filesystem>
#include <mutex>
#include <set>
#include <sys/file.h>

namespace passlens {
namespace fs = llvm::sys::fs;
namespace {

using Writer = llvm::function_ref<llvm::Error(llvm::raw_ostream &)>;

std::mutex protectedMutex;
std::set<std::string> protectedInputs;

llvm::Error cannotWrite(llvm::StringRef path, std::error_code cause) {
  bool isFull = cause == std::errc::no_space_on_device || cause == std::errc::file_too_large ||
                cause.value() == EDQUOT;
  return makeError("cannot write '{0}': {1}; {2}choose another output", path, cause.message(),
                   isFull ? "free some space, or " : "");
}

llvm::Error beingWritten(llvm::StringRef path) {
  return makeError("another process is writing to '{0}'; choose another output", path);
}

llvm::Error writeSafely(llvm::raw_fd_ostream &out, Writer write) {
  if (!out.is_displayed())
    return write(out);
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::Error error = write(stream);
  out << terminalSafe(text);
  return error;
}

llvm::Error writeTo(const Descriptor &file, llvm::StringRef shownPath, Writer write) {
  llvm::raw_fd_ostream stream(file.get(), /*shouldClose=*/false);
  llvm::Error error = writeSafely(stream, write);
  stream.flush();
  std::error_code cause = stream.error();
  stream.clear_error();
  // A file server may tell of a full disk only when a descriptor is closed.
  if (!cause && close(dup(file.get())) != 0)
    cause = llvm::errnoAsErrorCode();
  if (error || !cause)
    return error;
  return cannotWrite(shownPath, cause);
}

llvm::Error writeInPlace(llvm::StringRef path, llvm::StringRef shownPath, Writer write) {
  Descriptor file(open(path.str().c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
  return file ? writeTo(file, shownPath, write) : cannotWrite(shownPath, llvm::errnoAsErrorCode());
}

/// Every file below a folder of dumps is read, but for traces. So is one that a link there names.
bool isDumpIn(llvm::StringRef folder, llvm::StringRef file) {
  llvm::SmallString<256> outer, inner;
  if (!fs::is_directory(folder) || file.ends_with(".lens") || fs::real_path(folder, outer) ||
      fs::real_path(file, inner))
    return false;
  if (inner.starts_with((outer + "/").str()))
    return true;
  std::error_code cause;
  for (fs::recursive_directory_iterator entry(folder, cause, /*follow_symlinks=*/false), end;
       entry != end && !cause; entry.increment(cause))
    if (entry->type() == fs::file_type::symlink_file && fs::equivalent(entry->path(), file))
      return true;
  return false;
}

/// `input` may also be a word of a command, such as `--input=model.mlir`.
bool namesFile(llvm::StringRef input, llvm::StringRef file) {
  return fs::equivalent(file, input == "-" ? "/dev/stdin" : input) || isDumpIn(input, file) ||
         (input.starts_with('-') && fs::equivalent(file, input.split('=').second));
}

/// By the application id in its SQLite header.
bool isTrace(llvm::StringRef path) {
  constexpr size_t idOffset = 68;
  auto start = llvm::MemoryBuffer::getFileSlice(path, idOffset + 4, 0, /*IsVolatile=*/true);
  return start && (*start)->getBuffer().starts_with("SQLite") &&
         (*start)->getBuffer().ends_with("LENS");
}

/// Where an output goes, once links are followed.
struct Destination {
  static llvm::Expected<Destination> find(llvm::StringRef path,
                                          llvm::ArrayRef<std::string> inputs) {
    if (llvm::Error error = checkNotAnInput(path, inputs))
      return error;
    Destination found{path};
    if (fs::file_status old; !fs::status(path, old)) {
      if (!fs::is_regular_file(old))
        return makeError("cannot write '{0}': it is not a file; name a file", path);
      if (std::error_code cause = fs::access(path, fs::AccessMode::Write))
        return cannotWrite(path, cause);
      if (Descriptor file(open(path.str().c_str(), O_RDONLY | O_CLOEXEC));
          file && flock(file.get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return beingWritten(path);
      if (std::error_code cause = fs::real_path(path, found.file))
        return cannotWrite(path, cause);
      if (std::error_code cause = fs::access(found.folder(), fs::AccessMode::Write))
        return cannotWrite(path, cause);
      found.mode = old.permissions();
      found.exists = true;
    }
    return found;
  }

  std::string folder() const {
    llvm::StringRef parent = llvm::sys::path::parent_path(file);
    return parent.empty() ? "." : parent.str();
  }

  llvm::SmallString<256> file;
  unsigned mode = fs::all_read | fs::all_write;
  bool exists = false;
};

std::string uniquePathIn(const llvm::Twine &folder, const char *prefix) {
  // Only the last part of the name is a model: a folder's name may hold '%' too.
  llvm::SmallString<32> name;
  fs::createUniquePath(llvm::Twine(prefix) + "%%%%%%%%%%%%", name, /*MakeAbsolute=*/false);
  return (folder + "/" + name).str();
}

/// Gives a file that was opened with O_TMPFILE its first name.
bool giveName(const Descriptor &file, const llvm::Twine &name) {
  std::string self = "/proc/self/fd/" + std::to_string(file.get());
  return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.str().c_str(), AT_SYMLINK_FOLLOW) == 0;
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
  auto isOutput = [&](const std::string &input) { return namesFile(input, output); };
  std::lock_guard lock(protectedMutex);
  if (fs::is_regular_file(output) &&
      (llvm::any_of(inputs, isOutput) || llvm::any_of(protectedInputs, isOutput)))
    return makeError("'{0}' is an input and would be replaced; choose another output", output);
  return llvm::Error::success();
}

void protectInput(llvm::StringRef path) {
  std::lock_guard lock(protectedMutex);
  protectedInputs.insert(path.str());
}

llvm::Error replaceFile(llvm::StringRef path, llvm::ArrayRef<std::string> inputs,
                        llvm::function_ref<llvm::Error(llvm::StringRef)> fill) {
  auto target = Destination::find(path, inputs);
  if (!target)
    return target.takeError();
  Leftover temporary(uniquePathIn(target->folder(), ".passlens-"));
  if (!Descriptor(
          open(temporary.path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, target->mode)))
    return cannotWrite(path, llvm::errnoAsErrorCode());
  if (llvm::Error error = fill(temporary.path))
    return error;
  // Of two that found no file there, the second must not take the first one's place.
  if (!target->exists && !fs::is_symlink_file(path)) {
    if (renameat2(AT_FDCWD, temporary.path.c_str(), AT_FDCWD, target->file.c_str(),
                  RENAME_NOREPLACE) == 0)
      return llvm::Error::success();
    if (errno == EEXIST)
      return beingWritten(path);
  }
  if (std::error_code cause = fs::rename(temporary.path, target->file))
    return cannotWrite(path, cause);
  return llvm::Error::success();
}

llvm::Error writeFile(llvm::StringRef path, llvm::ArrayRef<std::string> inputs, Writer write) {
  if (path == "-")
    return writeSafely(llvm::outs(), write);
  if (fs::file_status status; !fs::status(path, status) && fs::is_other(status))
    return writeInPlace(path, path, write);
  auto target = Destination::find(path, inputs);
  if (!target)
    return target.takeError();
  // It may hold notes, and a run that cannot be made again.
  if (target->exists && isTrace(path))
    return makeError("'{0}' is a trace; choose another output, or delete it first", path);

  // A file without a name needs no cleaning up, but not every file system has them.
  Descriptor file(open(target->folder().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, target->mode));
  if (!file)
    return replaceFile(path, inputs, [&](llvm::StringRef temporary) {
      return writeInPlace(temporary, path, write);
    });
  if (llvm::Error error = writeTo(file, path, write))
    return error;
  if (giveName(file, target->file))
    return llvm::Error::success();
  // Only a rename can replace a file.
  Leftover temporary(uniquePathIn(target->folder(), ".passlens-"));
  std::error_code cause = giveName(file, temporary.path) ? fs::rename(temporary.path, target->file)
                                                         : llvm::errnoAsErrorCode();
  return cause ? cannotWrite(path, cause) : llvm::Error::success();
}

llvm::Expected<TemporaryFolder> TemporaryFolder::create() {
  llvm::SmallString<128> parent;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, parent);
  auto folder = std::make_unique<Leftover>(uniquePathIn(parent, "passlens-"));
  if (std::error_code cause =
          fs::create_directory(folder->path, /*IgnoreExisting=*/false, fs::owner_all))
    return makeError("cannot make a temporary folder: {0}; check TMPDIR", cause.message());
  return TemporaryFolder(std::move(folder));
}

TemporaryFolder::TemporaryFolder(std::unique_ptr<Leftover> folder) : folder(std::move(folder)) {}
TemporaryFolder::TemporaryFolder(TemporaryFolder &&other) noexcept = default;
TemporaryFolder::~TemporaryFolder() = default;

std::string TemporaryFolder::file(llvm::StringRef name) const {
  return folder->path + "/" + name.str();
}

} // namespace passlens
