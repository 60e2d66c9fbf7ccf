// A value that is computed in the background when a view first asks for it.
#pragma once

#include "views/model/TaskQueue.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <unistd.h>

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

  explicit Analysis(const std::function<void()> &wake) : queue(wake), aheadQueue(wake) {}

  /// `key` must name all that `compute` depends on. It may use the address of what `compute` holds,
  /// which is kept as long as the result. `bytes` is the size of the text behind the result.
  Loaded<T> get(const std::string &key, uint64_t bytes, Compute compute) {
    return getStoppable(key, bytes, ignoringStop(std::move(compute)));
  }

  Loaded<T> getStoppable(const std::string &key, uint64_t bytes, StoppableCompute compute) {
    deliver();
    if (auto found = find(key); found != recent.end()) {
      recent.splice(recent.begin(), recent, found);
      waitingSince.reset();
      return found->result;
    }
    if (foreseen != key && std::exchange(requested, key) != key)
      queue.replace(taskFor({key, bytes, std::move(compute)}, requested));
    return waiting();
  }

  /// Computes a result that may be asked for soon, if there is nothing else to do and memory to
  /// spare. It never holds up a request for another.
  void foresee(const std::string &key, uint64_t bytes, Compute compute) {
    if (busy() || foreseen || find(key) != recent.end() || bytes > spareBytes() / kEntriesAhead)
      return;
    foreseen = key;
    foresees = true;
    aheadQueue.add(taskFor({key, bytes, ignoringStop(std::move(compute))}, foreseen));
  }

  /// What to answer while something that this depends on has no result.
  template <typename Other>
  Loaded<T> waitFor(const Loaded<Other> &other) {
    return other.working ? waiting() : Loaded<T>{.error = other.error};
  }

  bool busy() {
    deliver();
    return queue.busy();
  }
  bool isForeseeing() const { return foreseen.has_value(); }
  void cancel() {
    queue.cancel();
    requested.reset();
  }

private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kStaleFor{250};
  /// The second is for the one in use and its two neighbours, which may exceed `kMaxBytes`.
  static constexpr size_t kMaxEntries = 8, kEntriesAhead = 3;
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

  /// In bytes of text, of which a result takes a few times as much.
  static uint64_t spareBytes() {
    static const uint64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 10;
    return bytes;
  }

  static StoppableCompute ignoringStop(Compute compute) {
    return [compute = std::move(compute)](const std::stop_token &) mutable { return compute(); };
  }

  auto find(const std::string &key) { return std::ranges::find(recent, key, &Entry::key); }

  void deliver() {
    queue.deliver();
    aheadQueue.deliver();
  }

  /// `awaited` is cleared once the result is there.
  TaskQueue::Task taskFor(Entry entry, std::optional<std::string> &awaited) {
    return [this, &awaited, entry = std::move(entry)](const std::stop_token &stop) mutable {
      if (llvm::Expected<T> result = entry.compute(stop))
        entry.result.value = std::make_shared<T>(std::move(*result));
      else
        entry.result.error = llvm::toString(result.takeError());
      return [this, &awaited, entry = std::move(entry)]() mutable {
        awaited.reset();
        remember(std::move(entry), /*isAhead=*/&awaited == &foreseen);
      };
    };
  }

  void remember(Entry entry, bool isAhead) {
    recent.insert(std::next(recent.begin(), isAhead && !recent.empty()), std::move(entry));
    uint64_t bytes = 0;
    auto end = recent.begin();
    for (size_t count = 0; end != recent.end() && count < kMaxEntries; ++count, ++end) {
      bytes += end->bytes;
      if (bytes > kMaxBytes && count >= (foresees ? kEntriesAhead : 1))
        break;
    }
    // To free a large result takes longer than a frame.
    std::list<Entry> dropped;
    dropped.splice(dropped.begin(), recent, end, recent.end());
    if (!dropped.empty())
      aheadQueue.add([dropped = std::move(dropped)](const std::stop_token &) {
        return TaskQueue::Completion();
      });
  }

  /// The latest used is first.
  std::list<Entry> recent;
  std::optional<std::string> requested, foreseen;
  bool foresees = false;
  std::optional<Clock::time_point> waitingSince;
  TaskQueue queue, aheadQueue;
};

} // namespace passlens::views
