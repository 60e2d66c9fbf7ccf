#include "passes/recorder/MemoryWatch.h"

#include "core/worker/Channel.h"
#include "core/worker/LastWords.h"

#include "llvm/Support/Path.h"

#include <fstream>
#include <unistd.h>

namespace passlens::recorder {
namespace {

constexpr std::chrono::milliseconds interval(10);
constexpr uint64_t unlimited = std::numeric_limits<uint64_t>::max();
/// However short memory is, a process of this size is not the cause.
constexpr uint64_t leastDefaultLimit = 256 << 20;

/// Without the pages of files, such as MLIR's library, which the kernel can drop.
uint64_t usedBytes() {
  uint64_t size = 0, resident = 0, shared = 0;
  std::ifstream("/proc/self/statm") >> size >> resident >> shared;
  return (resident - shared) * getpagesize();
}

uint64_t availableBytes() {
  std::ifstream info("/proc/meminfo");
  uint64_t kibibytes = 0;
  for (std::string word; info >> word;)
    if (word == "MemAvailable:" && info >> kibibytes)
      return kibibytes << 10;
  return unlimited;
}

/// The lowest limit of the control groups around us. A container sees all its host's memory.
uint64_t containerBytes() {
  uint64_t lowest = unlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    auto [controller, group] = llvm::StringRef(line).split(':').second.split(':');
    if (!controller.empty() && controller != "memory")
      continue;
    const char *file = controller.empty() ? "/memory.max" : "/memory.limit_in_bytes";
    for (; !group.empty(); group = llvm::sys::path::parent_path(group))
      if (uint64_t bytes = 0;
          std::ifstream(("/sys/fs/cgroup/" + controller + group + file).str()) >> bytes)
        lowest = std::min(lowest, bytes);
  }
  return lowest;
}

uint64_t defaultLimit(uint64_t used) {
  if (used <= leastDefaultLimit)
    return leastDefaultLimit;
  static const uint64_t container = containerBytes();
  return std::min(container, llvm::SaturatingAdd(used, availableBytes())) / 4 * 3;
}

} // namespace

MemoryWatch::MemoryWatch(uint64_t limit)
    : limit(limit), thread([this](const std::stop_token &stop) { watch(stop); }) {
  // If memory runs out all the same, the kernel is to end us and not the window.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
}

void MemoryWatch::setActive(bool active) {
  std::lock_guard lock(mutex);
  isActive = active;
  changed.notify_one();
}

void MemoryWatch::watch(const std::stop_token &stop) {
  while (true) {
    if (std::unique_lock lock(mutex);
        !changed.wait(lock, stop, [&] { return isActive; }) || stop.stop_requested())
      return;
    std::this_thread::sleep_for(interval);
    uint64_t used = usedBytes(), allowed = limit ? limit : defaultLimit(used);
    // Under the lock, the step that is blamed has not been reported yet.
    std::lock_guard lock(mutex);
    if (used <= allowed || !isActive)
      continue;
    llvm::errs() << (outOfMemoryPrefix + llvm::Twine(allowed) + "\n").str();
    kill(getpid(), giveUpSignal);
    // In case the pass has blocked that signal.
    std::this_thread::sleep_for(std::chrono::seconds(1));
    _exit(EXIT_FAILURE);
  }
}

} // namespace passlens::recorder
