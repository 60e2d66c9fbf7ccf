// A value that is computed in the background when a view first asks for it.
#pragma once

#include "views/model/TaskQueue.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <memory>
#include <optional>
#include <string>

namespace passlens::views {

template <typename T>
struct Loaded {
  /// For the first moment of `working` this is the previous result, so that panels do not flicker.
  std::shared_ptr<const T> value;
  std::string error;
  bool working = false;

  /// The value that was asked for, or null.
  const T *ready() const { return working ? nullptr : value.get(); }
};

/// Used on the UI thread only. It works on the latest request, and remembers the last few results.
template <typename T>
class Analysis {
public:
  using Compute = llvm::unique_function<llvm::Expected<T>()>;
  /// For long work. Once the token says that nobody waits for it, it may return any error.
  using StoppableCompute = llvm::unique_function<llvm::Expected<T>(const std::stop_token &)>;

  explicit Analysis(std::function<void()> wake) : queue(std::move(wake)) {}

  /// `key` must name all that `compute` depends on. It may use the address of what `compute` holds,
  /// which is kept as long as the result. `bytes` is the size of the text behind the result.
  Loaded<T> get(const std::string &key, uint64_t bytes, Compute compute) {
    return getStoppable(
        key, bytes,
        [compute = std::move(compute)](const std::stop_token &) mutable { return compute(); });
  }

  Loaded<T> getStoppable(const std::string &key, uint64_t bytes, StoppableCompute compute) {
    queue.deliver();
    if (auto found = llvm::find_if(recent, [&](const Entry &entry) { return entry.key == key; });
        found != recent.end()) {
      recent.splice(recent.begin(), recent, found);
      waitingSince.reset();
      return found->result;
    }
    if (std::exchange(requested, key) != key)
      queue.replace(
          [this, key, bytes, compute = std::move(compute)](const std::stop_token &stop) mutable {
            Entry entry{key, bytes, std::move(compute)};
            if (llvm::Expected<T> result = entry.compute(stop))
              entry.result.value = std::make_shared<T>(std::move(*result));
            else
              entry.result.error = llvm::toString(result.takeError());
            return [this, entry = std::move(entry)]() mutable { remember(std::move(entry)); };
          });
    return waiting();
  }

  /// What to answer while something that this depends on has no result.
  template <typename Other>
  Loaded<T> waitFor(const Loaded<Other> &other) {
    return other.working ? waiting() : Loaded<T>{.error = other.error};
  }

  /// Whether a result can be computed ahead of need, without displacing the one in use.
  bool canWorkAhead(uint64_t bytes) {
    return !busy() && !recent.empty() && recent.front().bytes + bytes <= kMaxBytes;
  }

  bool busy() {
    queue.deliver();
    return queue.busy();
  }
  void cancel() {
    queue.cancel();
    requested.reset();
  }

private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kStaleFor{250};
  static constexpr size_t kMaxEntries = 8;
  static constexpr uint64_t kMaxBytes = 48 << 20;

  struct Entry {
    std::string key;
    uint64_t bytes;
    StoppableCompute compute;
    Loaded<T> result;
  };

  Loaded<T> waiting() {
    if (!waitingSince)
      waitingSince = Clock::now();
    bool keepsStale = !recent.empty() && Clock::now() - *waitingSince < kStaleFor;
    return {keepsStale ? recent.front().result.value : nullptr, "", true};
  }

  void remember(Entry entry) {
    requested.reset();
    uint64_t bytes = entry.bytes;
    auto end = recent.begin();
    for (size_t count = 1;
         end != recent.end() && count < kMaxEntries && bytes + end->bytes <= kMaxBytes; ++count)
      bytes += end++->bytes;
    recent.erase(end, recent.end());
    recent.push_front(std::move(entry));
  }

  /// The latest used is first.
  std::list<Entry> recent;
  std::optional<std::string> requested;
  std::optional<Clock::time_point> waitingSince;
  TaskQueue queue;
};

} // namespace passlens::views
