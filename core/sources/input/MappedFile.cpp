#include "core/sources/input/MappedFile.h"

#include "core/support/Errors.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/xxhash.h"

#include <array>
#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

namespace passlens::logs {
namespace {

/// Address space, not memory: how far a file can grow while it is open.
constexpr size_t kRoomToGrow = size_t(256) << 30;

/// A mapping that the SIGBUS handler looks after.
struct Guard {
  std::atomic<char *> begin, end;
  std::atomic<bool> tripped;
};
std::array<Guard, 128> guards;
struct sigaction previousAction;
uintptr_t pageSize;

/// Reading past the end of a file that has shrunk raises SIGBUS. Put zeros there, and go on.
void onBusError(int number, siginfo_t *info, void *) {
  auto *address = static_cast<char *>(info->si_addr);
  for (Guard &guard : guards)
    if (char *end = guard.end; address >= guard.begin && address < end) {
      char *page = address - reinterpret_cast<uintptr_t>(address) % pageSize;
      guard.tripped = true;
      if (mmap(page, end - page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE,
               -1, 0) != MAP_FAILED)
        return;
    }
  sigaction(number, &previousAction, nullptr);
  raise(number);
}

void installHandler() {
  // LLVM installs its handlers once, when it first needs them. Ours must come after.
  llvm::sys::AddSignalHandler([](void *) {}, nullptr);
  pageSize = sysconf(_SC_PAGESIZE);
  struct sigaction action = {};
  action.sa_sigaction = onBusError;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGBUS, &action, &previousAction);
}

/// Unpacked logs are large, and /tmp is often in memory.
std::string temporaryFolder() {
  const char *chosen = std::getenv("TMPDIR");
  if (chosen && *chosen)
    return chosen;
  return llvm::sys::fs::can_write("/var/tmp") ? "/var/tmp" : "/tmp";
}

llvm::Error cannotWriteTemporary() {
  std::string cause = llvm::sys::StrError();
  return makeError("cannot write a temporary file in '{0}': {1}; set TMPDIR to a folder with room "
                   "for the log",
                   temporaryFolder(), cause);
}

} // namespace

llvm::Expected<std::shared_ptr<MappedFile>> MappedFile::open(Descriptor file, std::string path) {
  static std::once_flag installed;
  std::call_once(installed, installHandler);

  std::shared_ptr<MappedFile> mapped(new MappedFile(std::move(file), std::move(path)));
  struct stat status = {};
  fstat(mapped->file.get(), &status);
  void *base = MAP_FAILED;
  // `ulimit -v` may allow less.
  for (size_t room = kRoomToGrow; base == MAP_FAILED && room >= pageSize; room /= 4) {
    mapped->reserved = status.st_size + room;
    base = mmap(nullptr, mapped->reserved, PROT_READ, MAP_SHARED, mapped->file.get(), 0);
  }
  if (base == MAP_FAILED)
    return makeError("cannot read '{0}': {1}", mapped->path, llvm::sys::StrError());

  auto *begin = static_cast<char *>(base);
  auto *guard = llvm::find_if(guards, [&](Guard &candidate) {
    char *vacant = nullptr;
    return candidate.begin.compare_exchange_strong(vacant, begin);
  });
  if (guard == guards.end()) {
    munmap(base, mapped->reserved);
    return makeError("too many logs are open; close some");
  }
  guard->tripped = false;
  guard->end = begin + mapped->reserved;
  mapped->guard = guard - guards.begin();
  mapped->base = begin;
  mapped->size = status.st_size;
  mapped->sample = mapped->sampleHash();
  return mapped;
}

llvm::Expected<std::shared_ptr<MappedFile>> MappedFile::temporary() {
  std::string name = temporaryFolder() + "/passlens-XXXXXX";
  Descriptor file(mkostemp(name.data(), O_CLOEXEC));
  if (!file)
    return cannotWriteTemporary();
  unlink(name.c_str());
  return open(std::move(file), "");
}

MappedFile::~MappedFile() {
  if (!base)
    return;
  guards[guard].end = nullptr;
  guards[guard].begin = nullptr;
  munmap(base, reserved);
}

/// Of pieces from all over the text, to notice a file that was written again from its start.
uint64_t MappedFile::sampleHash() const {
  constexpr size_t kPieces = 16, kPieceBytes = 2048;
  uint64_t hash = llvm::xxh3_64bits(text().take_back(kPieceBytes));
  for (size_t piece = 0; piece < kPieces; ++piece)
    hash = hash * 31 + llvm::xxh3_64bits(text().substr(size / kPieces * piece, kPieceBytes));
  return hash;
}

llvm::Error MappedFile::tooLarge() const {
  return makeError("the log has grown past {0} MB, which is all the address space that it was "
                   "given; open it again from a plain file",
                   reserved >> 20);
}

std::chrono::nanoseconds MappedFile::age() const {
  llvm::sys::fs::file_status status;
  std::ignore = llvm::sys::fs::status(file.get(), status);
  // The clock of a file server may be ahead of ours.
  return std::chrono::abs(std::chrono::system_clock::now() - status.getLastModificationTime());
}

llvm::Error MappedFile::check() const {
  if (path.empty())
    return llvm::Error::success();
  std::lock_guard lock(mutex);
  struct stat ours = {}, named = {};
  fstat(file.get(), &ours);
  if (guards[guard].tripped || static_cast<size_t>(ours.st_size) < size)
    return makeError("'{0}' was truncated while it was open; open it again", path);
  if (sampleHash() != sample || (stat(path.c_str(), &named) == 0 && named.st_ino != ours.st_ino))
    return makeError("'{0}' was replaced while it was open; open it again", path);
  return llvm::Error::success();
}

llvm::Expected<bool> MappedFile::grow() {
  struct stat status = {};
  fstat(file.get(), &status);
  if (llvm::Error error = check())
    return error;
  if (static_cast<size_t>(status.st_size) <= size)
    return false;
  if (static_cast<size_t>(status.st_size) > reserved)
    return tooLarge();
  std::lock_guard lock(mutex);
  size = status.st_size;
  sample = sampleHash();
  return true;
}

llvm::Error MappedFile::append(llvm::StringRef bytes) {
  if (size + bytes.size() > reserved)
    return tooLarge();
  while (!bytes.empty()) {
    ssize_t written =
        llvm::sys::RetryAfterSignal(-1, ::write, file.get(), bytes.data(), bytes.size());
    if (written < 0)
      return cannotWriteTemporary();
    bytes = bytes.drop_front(written);
    std::lock_guard lock(mutex);
    size += written;
  }
  return llvm::Error::success();
}

void MappedFile::release() const {
  std::lock_guard lock(mutex);
  madvise(base, size, MADV_DONTNEED);
}

} // namespace passlens::logs
