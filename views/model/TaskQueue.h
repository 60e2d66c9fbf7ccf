// Work that must stay off the UI thread.
#pragma once

#include "llvm/ADT/FunctionExtras.h"

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

namespace passlens::views {

/// Runs tasks on a thread of its own, one at a time, and hands their results back to the UI
/// thread. Each kind of work has its own queue, so that a slow layout never holds up a diff.
class TaskQueue {
public:
  /// Runs on the UI thread.
  using Completion = llvm::unique_function<void()>;
  using Task = llvm::unique_function<Completion(const std::stop_token &)>;

  /// `wake` is called from the queue's thread whenever a completion is waiting.
  explicit TaskQueue(std::function<void()> wake);
  /// Asks the running task to stop, and waits for the queue to empty.
  ~TaskQueue();

  /// Runs `task` after those that are already queued.
  void add(Task task);
  /// Drops the waiting tasks and asks the running one to stop, since they are stale.
  void cancel();
  void replace(Task task) {
    cancel();
    add(std::move(task));
  }

  /// Runs the completions of the tasks that have finished and were not cancelled.
  void deliver();
  /// Whether any task has yet to be delivered.
  bool busy() const;

private:
  void work(const std::stop_token &closing);

  std::function<void()> wake;
  mutable std::mutex mutex;
  std::condition_variable_any available;
  std::list<Task> waiting;
  std::vector<Completion> finished;
  std::stop_source running{std::nostopstate};
  std::jthread thread;
};

} // namespace passlens::views
