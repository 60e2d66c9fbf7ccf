#include "views/model/Jobs.h"

namespace passlens::views {

void Job::report(std::string detail, std::optional<float> share) {
  std::lock_guard lock(mutex);
  latest = {std::move(detail), share};
}

Job::Progress Job::progress() const {
  std::lock_guard lock(mutex);
  return latest;
}

std::shared_ptr<Job> Jobs::start(std::string name, Job::Work work) {
  auto job = std::make_shared<Job>(std::move(name));
  entries.push_back({job, std::make_unique<TaskQueue>(wake)});
  entries.back().queue->add([job, work = std::move(work)](const std::stop_token &) mutable {
    return [job, completion = work(*job)]() mutable {
      job->running = false;
      if (completion)
        completion();
    };
  });
  return job;
}

void Jobs::deliver() {
  // A completion may start another job, which the list allows.
  for (Entry &entry : entries)
    entry.queue->deliver();
  entries.remove_if([](const Entry &entry) { return !entry.job->isRunning(); });
}

void Jobs::cancel() {
  for (Entry &entry : entries)
    entry.job->cancel();
}

std::vector<std::shared_ptr<Job>> Jobs::running() const {
  std::vector<std::shared_ptr<Job>> all;
  for (const Entry &entry : entries)
    if (entry.job->isRunning())
      all.push_back(entry.job);
  return all;
}

} // namespace passlens::views
