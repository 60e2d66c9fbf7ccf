#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace passlens::runtime {

/// Runs the parts of one job at a time. A job may last only microseconds, so the threads spin for a
/// while before they sleep, and the caller never waits for one that has not woken yet.
class ThreadPool {
public:
  /// `threadCount` includes the caller of run(). The others start when they are first needed.
  explicit ThreadPool(unsigned threadCount) : threadCount(threadCount) {}
  ~ThreadPool();

  /// Calls `part` with each number below `count`, and returns when all are done.
  void run(int64_t count, llvm::function_ref<void(int64_t)> part);

  const unsigned threadCount;

private:
  void serve();
  /// Gives whether it did any part.
  bool work();

  // A thread reads these only while it holds a part, which keeps the job from ending.
  llvm::function_ref<void(int64_t)> job;
  int64_t partCount = 0;

  alignas(64) std::atomic<int64_t> unclaimed = 0;
  alignas(64) std::atomic<int64_t> unfinished = 0;
  std::atomic<unsigned> sleepers = 0;
  std::atomic<bool> stopping = false;
  std::mutex mutex;
  std::condition_variable wake;
  std::vector<std::jthread> threads;
};

} // namespace passlens::runtime
