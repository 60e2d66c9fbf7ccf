#include "core/trace/Publishing.h"

#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/trace/NoteTable.h"
#include "core/trace/Schema.h"
#include "core/trace/Untrusted.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>

namespace passlens {
namespace {

/// `model.mlir`, for `dir/model.mlir` and for `iree-compile --flag=1.0 model.mlir -o out`.
std::string subjectOf(llvm::StringRef source) {
  for (llvm::StringRef word : llvm::split(source, ' ')) {
    llvm::StringRef name = llvm::sys::path::filename(word);
    if (name.trim('.').contains('.') && !word.starts_with('-') && !word.contains('='))
      return name.str();
  }
  return source.str();
}

/// Gives `copy` the notes of the file that it is to replace. Fails if they are on another source.
llvm::Error inheritNotes(Database &copy, llvm::StringRef path) {
  auto sourceOf = [](Database &database) -> std::optional<std::string> {
    if (llvm::errorToBool(checkFormat(database)))
      return std::nullopt;
    std::optional<TraceInfo> info = llvm::expectedToOptional(readInfo(database));
    return info ? std::optional(subjectOf(info->source)) : std::nullopt;
  };
  std::optional<Database> old = llvm::expectedToOptional(Database::open(path, path));
  std::optional<std::string> oldSource = old ? sourceOf(*old) : std::nullopt;
  if (!oldSource)
    return llvm::Error::success();
  std::vector<Note> notes =
      llvm::expectedToOptional(readNoteTable(*old)).value_or(std::vector<Note>());
  if (notes.empty())
    return llvm::Error::success();
  if (oldSource != sourceOf(copy))
    return makeError("'{0}' holds notes on a run of {1}; choose another output, or delete it first",
                     path, *oldSource);
  auto own = readNoteTable(copy);
  if (!own)
    return own.takeError();
  // Of two versions of a note, the later in the list stays.
  llvm::append_range(notes, *own);
  return changeNoteTable(copy, notes);
}

/// Locks the file at `path`, if there is one, against other writers of traces.
llvm::Expected<Descriptor> claimFile(llvm::StringRef path) {
  Descriptor file(::open(path.str().c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  // It may have been replaced just before we got the lock.
  if (file && ((flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
               !llvm::sys::fs::equivalent(path, "/proc/self/fd/" + llvm::Twine(file.get()))))
    return makeError("another process is writing to '{0}'; choose another output", path);
  return file;
}

} // namespace

llvm::Expected<Descriptor> publishCopy(Database &database, std::mutex &mutex, llvm::StringRef path,
                                       llvm::ArrayRef<std::string> inputs) {
  if (path == "-")
    return makeError("a trace cannot go to standard output; name a file");
  constexpr std::array kCompanions = {"-journal", "-wal"};
  for (const char *suffix : kCompanions)
    if (llvm::Error error = checkNotAnInput(companionOf(path, suffix), inputs))
      return error;
  Descriptor old, fresh;
  auto fill = [&](llvm::StringRef temporary) -> llvm::Error {
    auto copy = Database::open(temporary, path);
    if (!copy)
      return copy.takeError();
    // A copy that fails is thrown away, and so needs no journal on the disk.
    if (llvm::Error error = copy->execute("PRAGMA journal_mode = MEMORY"))
      return error;
    if (std::lock_guard lock(mutex); llvm::Error error = database.copyTo(*copy))
      return error;
    if (llvm::Error error = inheritNotes(*copy, path))
      return error;
    if (llvm::Error error = claimFile(path).moveInto(old))
      return error;
    // SQLite would apply what a killed writer left to the new file.
    std::error_code ignored;
    for (const char *suffix : kCompanions)
      std::filesystem::remove(companionOf(path, suffix), ignored);
    return claimFile(temporary).moveInto(fresh);
  };
  if (llvm::Error error = replaceFile(path, inputs, fill))
    return error;
  return fresh;
}

} // namespace passlens
