#include "views/model/TaskQueue.h"

#include <utility>

namespace passlens::views {

TaskQueue::TaskQueue(std::function<void()> wake) : wake(std::move(wake)) {}

TaskQueue::~TaskQueue() {
  std::lock_guard lock(mutex);
  running.request_stop();
}

void TaskQueue::add(Task task) {
  std::lock_guard lock(mutex);
  waiting.push_back(std::move(task));
  if (!thread.joinable())
    thread = std::jthread([this](const std::stop_token &closing) { work(closing); });
  available.notify_one();
}

void TaskQueue::cancel() {
  std::lock_guard lock(mutex);
  waiting.clear();
  finished.clear();
  running.request_stop();
}

void TaskQueue::deliver() {
  std::unique_lock lock(mutex);
  std::vector<Completion> ready = std::exchange(finished, {});
  lock.unlock();
  for (Completion &completion : ready)
    completion();
}

bool TaskQueue::busy() const {
  std::lock_guard lock(mutex);
  return !waiting.empty() || !finished.empty() ||
         (running.stop_possible() && !running.stop_requested());
}

void TaskQueue::work(const std::stop_token &closing) {
  std::unique_lock lock(mutex);
  while (available.wait(lock, closing, [&] { return !waiting.empty(); })) {
    Task task = std::move(waiting.front());
    waiting.pop_front();
    running = {};
    std::stop_token stop = running.get_token();
    lock.unlock();
    Completion completion = task(stop);
    task = nullptr;
    lock.lock();
    if (completion && !stop.stop_requested())
      finished.push_back(std::move(completion));
    running = std::stop_source(std::nostopstate);
    wake();
  }
}

} // namespace passlens::views
