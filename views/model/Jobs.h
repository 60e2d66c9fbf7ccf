// Long work that the user has asked for, and can watch and cancel.
#pragma once

#include "views/model/TaskQueue.h"

#include <atomic>
#include <memory>
#include <optional>
#include <string>

namespace passlens::views {

/// Any thread may call any method.
class Job {
public:
  /// Runs on a thread of its own. What it returns, if anything, runs on the UI thread: also after
  /// a cancel, but not once its run has been closed.
  using Work = llvm::unique_function<TaskQueue::Completion(Job &)>;

  struct Progress {
    std::string detail;
    /// From 0 to 1, if it is known.
    std::optional<float> share;
  };

  explicit Job(std::string name) : name(std::move(name)) {}

  const std::string name;

  void report(std::string detail, std::optional<float> share = std::nullopt);
  Progress progress() const;
  void cancel() { stopping.request_stop(); }
  std::stop_token stop() const { return stopping.get_token(); }
  bool isCancelled() const { return stopping.stop_requested(); }
  /// Until its completion is run.
  bool isRunning() const { return running; }

private:
  friend class Jobs;

  mutable std::mutex mutex;
  Progress latest;
  std::stop_source stopping;
  std::atomic<bool> running = true;
};

/// Used on the UI thread only, but may be destroyed on any.
class Jobs {
public:
  explicit Jobs(std::function<void()> wake) : wake(std::move(wake)) {}
  /// Cancels the jobs, and waits for them.
  ~Jobs() { cancel(); }

  std::shared_ptr<Job> start(std::string name, Job::Work work);
  /// Runs the completions of those that have ended.
  void deliver();
  void cancel();
  /// The oldest is first.
  std::vector<std::shared_ptr<Job>> running() const;

private:
  struct Entry {
    std::shared_ptr<Job> job;
    std::unique_ptr<TaskQueue> queue;
  };

  std::function<void()> wake;
  std::list<Entry> entries;
};

} // namespace passlens::views
