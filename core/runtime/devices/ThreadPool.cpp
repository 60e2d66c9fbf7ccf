#include "core/runtime/devices/ThreadPool.h"

#include "core/runtime/execution/Crash.h"

#include <chrono>

namespace passlens::runtime {

namespace {

/// Longer than the host takes between two dispatches, and too short to matter on a busy machine.
constexpr std::chrono::microseconds spinTime{200};

/// Spins until `done`, or for `spinTime`. Gives `done`'s last answer.
template <typename Predicate>
bool spinUntil(Predicate done) {
  auto deadline = std::chrono::steady_clock::now() + spinTime;
  while (!done()) {
    if (std::chrono::steady_clock::now() > deadline)
      return false;
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
  }
  return true;
}

} // namespace

ThreadPool::~ThreadPool() {
  {
    std::lock_guard lock(mutex);
    stopping = true;
  }
  wake.notify_all();
}

bool ThreadPool::work() {
  int64_t left = unclaimed.load();
  while (left > 0 && !unclaimed.compare_exchange_weak(left, left - 1)) {
  }
  if (left == 0)
    return false;
  job(partCount - left);
  --unfinished;
  return true;
}

void ThreadPool::serve() {
  CrashStack crashStack;
  auto wanted = [this] { return unclaimed > 0 || stopping; };
  while (!stopping) {
    if (work() || spinUntil(wanted))
      continue;
    std::unique_lock lock(mutex);
    ++sleepers;
    wake.wait(lock, wanted);
    --sleepers;
  }
}

void ThreadPool::run(int64_t count, llvm::function_ref<void(int64_t)> part) {
  if (count == 1)
    return part(0);
  while (std::ssize(threads) + 1 < std::min<int64_t>(threadCount, count))
    threads.emplace_back([this] { serve(); });
  job = part;
  partCount = count;
  unfinished = count;
  unclaimed = count;
  if (sleepers > 0) {
    std::lock_guard lock(mutex);
    wake.notify_all();
  }
  while (work()) {
  }
  auto finished = [this] { return unfinished == 0; };
  // If that takes long, the thread that we wait for may need this core.
  if (!spinUntil(finished))
    while (!finished())
      std::this_thread::yield();
}

} // namespace passlens::runtime
