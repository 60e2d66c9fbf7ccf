#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

namespace passlens::recorder {

/// Ends the process, with its last words, before it takes the machine's memory.
class MemoryWatch {
public:
  /// A `limit` of 0 stands for three quarters of what the process has and could still get.
  explicit MemoryWatch(uint64_t limit);

  /// It measures only while it is active, so that a paused worker uses no processor.
  void setActive(bool active);

private:
  void watch(const std::stop_token &stop);

  const uint64_t limit;
  std::mutex mutex;
  std::condition_variable_any changed;
  bool isActive = false;
  std::jthread thread;
};

} // namespace passlens::recorder
