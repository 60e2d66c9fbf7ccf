#include "core/sources/Session.h"

#include "core/sources/Source.h"
#include "core/sources/Worker.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"

#include <condition_variable>
#include <thread>

namespace passlens {
namespace {

using Clock = std::chrono::steady_clock;

/// How long a cancelled pass has to finish before it is killed.
constexpr std::chrono::milliseconds cancelGrace(300);
constexpr size_t allSteps = std::numeric_limits<size_t>::max();

struct Recording {
  std::shared_ptr<TraceFile> file;
  std::shared_ptr<Trace> trace;
};

} // namespace

class Session::Impl {
public:
  Impl(SourceOptions options, std::function<void()> onChange)
      : options(std::move(options)), onChange(std::move(onChange)),
        thread([this](const std::stop_token &stop) { end(open(stop), stop); }) {}

  SessionState state() const {
    if (outcome)
      return *outcome;
    if (!shownSteps)
      return SessionState::Opening;
    return stepInFlight || wantedSteps > shownSteps ? SessionState::Running : SessionState::Paused;
  }

  SessionView view() const {
    return {state(), shown.trace ? shown.trace->view() : emptyView, error};
  }

  /// Sets how many steps there should be, from the present number.
  void want(llvm::function_ref<size_t(size_t wanted)> count) {
    std::lock_guard lock(mutex);
    wantedSteps = count(std::max(wantedSteps, shownSteps));
    killAt.reset();
    changed.notify_all();
  }

  const SourceOptions options;
  const std::function<void()> onChange;
  const std::shared_ptr<const TraceView> emptyView = std::make_shared<TraceView>();

  mutable std::mutex mutex;
  mutable std::condition_variable_any changed;
  Recording shown;
  size_t shownSteps = 0, wantedSteps = 1;
  bool stepInFlight = false;
  std::optional<Clock::time_point> killAt;
  std::optional<SessionState> outcome;
  std::string error;

private:
  /// Changes what view() gives, and says so.
  void publish(llvm::function_ref<void()> change) {
    {
      std::lock_guard lock(mutex);
      change();
    }
    changed.notify_all();
    if (onChange)
      onChange();
  }

  void end(llvm::Error failure, const std::stop_token &stop) {
    SessionState last = failure ? SessionState::Broken : SessionState::Finished;
    std::string message = llvm::toString(std::move(failure));
    if (!stop.stop_requested())
      publish([&] {
        outcome = last;
        error = llvm::StringRef(message).rtrim();
      });
  }

  llvm::Error open(const std::stop_token &stop) {
    if (options.recordTo)
      if (llvm::Error failure = checkNotAnInput(*options.recordTo, options.path))
        return failure;
    auto source = readSource(options.path);
    if (!source)
      return source.takeError();
    if (auto *file = std::get_if<std::shared_ptr<TraceFile>>(&*source))
      return openTrace(*file);

    // A worker that was killed in mid-pass is replaced once more steps are wanted.
    for (bool finished = false; !finished && waitUntilWanted(stop);)
      if (llvm::Error failure = record(std::get<ModuleSource>(*source), stop).moveInto(finished))
        return failure;
    return llvm::Error::success();
  }

  llvm::Error openTrace(const std::shared_ptr<TraceFile> &file) {
    auto trace = file->readTrace();
    if (!trace)
      return trace.takeError();
    if (options.recordTo)
      if (llvm::Error failure = file->saveAs(*options.recordTo, options.path))
        return failure;
    std::lock_guard lock(mutex);
    shown = {file, *trace};
    return llvm::Error::success();
  }

  bool waitUntilWanted(const std::stop_token &stop) {
    std::unique_lock lock(mutex);
    return changed.wait(lock, stop, [&] { return wantedSteps > shownSteps; }) &&
           !stop.stop_requested();
  }

  /// Starts the step after the first `done`, if it is wanted or must be replayed for one that is.
  bool requestIfWanted(Worker &worker, size_t done) {
    std::lock_guard lock(mutex);
    bool wanted = wantedSteps > std::max(done, shownSteps);
    if (wanted) {
      stepInFlight = true;
      worker.requestStep();
    }
    return wanted;
  }

  /// Runs one worker. True if it came to the end, false if it was interrupted.
  llvm::Expected<bool> record(const ModuleSource &module, const std::stop_token &stop) {
    auto started = Worker::start(module, options);
    if (!started)
      return started.takeError();
    Worker &worker = **started;
    TraceInfo info{options.path, options.pipeline.value_or(""), options.devices};
    if (llvm::Error failure =
            worker.receivePlan([&] { return stop.stop_requested(); }).moveInto(info.plan))
      return failure;
    Recording recording;
    if (llvm::Error failure = TraceFile::create(info).moveInto(recording.file))
      return failure;
    recording.trace = std::make_shared<Trace>(info, recording.file);

    auto interrupt = [&] {
      std::lock_guard lock(mutex);
      return stop.stop_requested() || (killAt && Clock::now() > *killAt);
    };
    bool requested = false;
    for (size_t done = 1;; ++done) {
      while (!requested && waitUntilWanted(stop))
        requested = requestIfWanted(worker, done - 1);
      std::optional<StepEvent> event = worker.receiveStep(interrupt);
      if (!event) {
        if (!stop.stop_requested())
          publish([&] { stepInFlight = false; });
        return false;
      }
      bool last = event->info.status != StepStatus::Ok || done == info.plan.size();
      // The next pass runs while this step is compressed.
      requested = !last && requestIfWanted(worker, done);
      if (llvm::Error failure = store(recording, std::move(*event), done, last))
        return failure;
      if (last)
        return true;
      publish([&] { stepInFlight = requested; });
    }
  }

  /// Stores the step that makes `done` of them. A replay stays hidden until it has caught up.
  llvm::Error store(const Recording &recording, StepEvent event, size_t done, bool last) {
    if (llvm::Error failure = recording.file->append(event))
      return failure;
    if (llvm::Error failure = recording.trace->append(std::move(event)))
      return failure;
    if (done < shownSteps && !last)
      return llvm::Error::success();
    if (options.recordTo && !shown.file)
      if (llvm::Error failure = recording.file->moveTo(*options.recordTo, options.path))
        return failure;
    std::lock_guard lock(mutex);
    shown = recording;
    shownSteps = done;
    // So that nobody sees a pause between the last step and the end.
    stepInFlight = true;
    return llvm::Error::success();
  }

  std::jthread thread;
};

Session::Session(SourceOptions options, std::function<void()> onChange)
    : impl(std::make_unique<Impl>(std::move(options), std::move(onChange))) {}

Session::~Session() = default;

SessionView Session::view() const {
  std::lock_guard lock(impl->mutex);
  return impl->view();
}

void Session::runTo(size_t index) {
  impl->want(
      [&](size_t wanted) { return std::max(wanted, llvm::SaturatingAdd<size_t>(index, 1)); });
}

void Session::step() {
  impl->want([](size_t wanted) { return llvm::SaturatingAdd<size_t>(wanted, 1); });
}

void Session::runToEnd() { runTo(allSteps); }

void Session::cancel() {
  std::lock_guard lock(impl->mutex);
  impl->wantedSteps = 1;
  if (impl->shownSteps)
    impl->killAt = Clock::now() + cancelGrace;
  impl->changed.notify_all();
}

SessionView Session::wait() const {
  std::unique_lock lock(impl->mutex);
  impl->changed.wait(lock, [&] {
    return impl->state() != SessionState::Opening && impl->state() != SessionState::Running;
  });
  return impl->view();
}

llvm::Error Session::save(llvm::StringRef path) const {
  std::unique_lock lock(impl->mutex);
  std::shared_ptr<TraceFile> file = impl->shown.file;
  lock.unlock();
  if (!file)
    return makeError("there is no step to save yet");
  return file->saveAs(path, impl->options.path);
}

} // namespace passlens
