#pragma once

#include "core/runtime/RunReport.h"

#include <chrono>

namespace passlens::runtime {

/// What one device did and when, in the order in which it was asked to.
struct Timeline {
  /// The clock that all devices convert their own to.
  static double now() {
    using namespace std::chrono;
    return duration<double>(steady_clock::now().time_since_epoch()).count();
  }

  /// Null if the event is not wanted. The pointer is valid until the next call.
  TimelineEvent *add(const char *kind, const char *name, uint64_t bytes) {
    if (!recording)
      return nullptr;
    if (events.size() == mostTimelineEvents) {
      ++omitted;
      return nullptr;
    }
    return &events.emplace_back(kind, name, bytes);
  }

  bool recording = false;
  std::vector<TimelineEvent> events;
  uint64_t omitted = 0;
};

} // namespace passlens::runtime
