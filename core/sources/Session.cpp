#include "core/sources/Session.h"

#include "core/sources/Compiler.h"
#include "core/sources/ForkedRun.h"
#include "core/sources/LogRecording.h"
#include "core/sources/Reproducer.h"
#include "core/sources/Source.h"
#include "core/sources/SourceFiles.h"
#include "core/sources/Worker.h"
#include "core/support/CommandText.h"
#include "core/support/DeviceFlags.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"

#include <condition_variable>
#include <thread>

namespace passlens {
namespace {

using Clock = std::chrono::steady_clock;

/// How long a cancelled pass has to finish before it is killed.
constexpr std::chrono::milliseconds cancelGrace(200);
constexpr const char *noPasses = "builtin.module()";
constexpr size_t allSteps = std::numeric_limits<size_t>::max();

struct Recording {
  std::shared_ptr<TraceFile> file;
  std::shared_ptr<Trace> trace;
  /// Set if `trace` holds only the steps that a fork has run itself.
  std::unique_ptr<ForkedRun> fork;

  /// The steps of the whole run, once the worker has done `done`.
  size_t stepsAfter(size_t done) const { return done + (fork && done ? fork->offset() : 0); }
};

llvm::Expected<Source> startCommand(const SourceOptions &options, const std::stop_token &stop) {
  LogSource source{options.name()};
  if (llvm::Error failure =
          logs::startCompiler(options.command,
                              options.reservesStdout ? Stream::Aside : Stream::Inherit)
              .moveInto(source.compiler))
    return failure;
  if (llvm::Error failure =
          logs::Input::open(std::move(source.compiler->errors), source.name, [stop] {
            return !stop.stop_requested();
          }).moveInto(source.input))
    return failure;
  return source;
}

} // namespace

std::string SourceOptions::name() const {
  return command.empty() ? path : describeCommand(command);
}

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
    return reading || stepInFlight || wantedSteps > shownSteps ? SessionState::Running
                                                               : SessionState::Paused;
  }

  SessionView view() const {
    return {state(), shown, error, reading, storedPipeline, stopped, hasOwnPasses};
  }

  /// Sets how many steps there should be, from the present number.
  void want(size_t count) {
    std::lock_guard lock(mutex);
    wantedSteps = std::max({wantedSteps, shownSteps, count});
    killAt.reset();
    stopped.reset();
    changed.notify_all();
  }

  const SourceOptions options;
  const std::function<void()> onChange;

  mutable std::mutex mutex;
  mutable std::condition_variable_any changed;
  std::shared_ptr<const TraceView> shown = std::make_shared<TraceView>();
  /// It holds all of `shown`. Null for a log and a fork.
  std::shared_ptr<TraceFile> file;
  std::shared_ptr<const StoppedPass> stopped;
  bool hasOwnPasses = false;
  std::optional<double> reading;
  std::optional<std::string> storedPipeline;
  bool isReadingCancelled = false;
  size_t shownSteps = 0, wantedSteps = 1;
  /// While a log is read: its steps that will not be replaced.
  size_t closedSteps = 0;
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
        reading.reset();
        error = llvm::StringRef(message).rtrim();
      });
  }

  llvm::Error open(const std::stop_token &stop) {
    if (options.recordTo)
      if (llvm::Error failure = checkNotAnInput(*options.recordTo, filesRead(options)))
        return failure;
    if (options.fork)
      return openFork(stop);
    bool namesPasses = options.pipeline || !options.devices.empty();
    if (options.runsReproducer && namesPasses)
      return makeError("--run-reproducer takes the pipeline from the file; leave out --pipeline "
                       "and --device");
    if (options.runsReproducer && !options.command.empty())
      return makeError("--run-reproducer applies to a file; give it to '{0}' after '--'",
                       options.command.front());
    auto source = options.command.empty() ? readSource(options.path, namesPasses, stop)
                                          : startCommand(options, stop);
    if (!source)
      return source.takeError();
    std::optional<std::string> stored =
        namesPasses ? std::nullopt : findReproducerPipeline(*source);
    if (options.runsReproducer && !stored)
      return makeError("'{0}' is not a crash reproducer: it names no pipeline; leave out "
                       "--run-reproducer",
                       options.path);
    if (auto *saved = std::get_if<std::shared_ptr<TraceFile>>(&*source))
      return openTrace(*saved);
    if (auto *log = std::get_if<LogSource>(&*source))
      return openLog(*log, stop);

    SourceOptions job = options;
    if (options.runsReproducer) {
      job.pipeline = stored;
    } else if (stored) {
      job.pipeline = noPasses;
      std::lock_guard lock(mutex);
      storedPipeline = stored;
    }
    return runPasses(std::get<ModuleSource>(*source), job, stop);
  }

  llvm::Error openFork(const std::stop_token &stop) {
    auto job = prepareFork(options);
    if (!job)
      return job.takeError();
    if (options.recordTo)
      forkRecording.emplace(*options.recordTo, filesRead(options));
    return runPasses(job->module, job->options, stop);
  }

  llvm::Error runPasses(const ModuleSource &module, const SourceOptions &job,
                        const std::stop_token &stop) {
    // A worker that was killed in mid-pass is replaced once more steps are wanted.
    for (bool finished = false; !finished && waitUntilWanted(stop);)
      if (llvm::Error failure = record(module, job, stop).moveInto(finished))
        return failure;
    return llvm::Error::success();
  }

  llvm::Error openTrace(const std::shared_ptr<TraceFile> &saved) {
    auto trace = saved->readTrace();
    if (!trace)
      return trace.takeError();
    if (options.recordTo)
      if (llvm::Error failure = saved->saveAs(*options.recordTo, filesRead(options)))
        return failure;
    std::lock_guard lock(mutex);
    file = saved;
    shown = (*trace)->view();
    return llvm::Error::success();
  }

  llvm::Error openLog(LogSource &source, const std::stop_token &stop) {
    std::optional<LogRecording> recording;
    if (options.recordTo)
      recording.emplace(*options.recordTo, filesRead(options));
    auto update = [&](const LogUpdate &news) -> llvm::Error {
      // A file can be read again, but the steps from a pipe must outlive us as they come.
      if (recording && (news.isFinal || source.isLive()))
        if (llvm::Error failure = news.isFinal ? recording->finish(*news.trace)
                                               : recording->catchUp(*news.trace, news.closedSteps))
          return failure;
      if (!stop.stop_requested())
        publish([&] {
          shown = news.trace;
          shownSteps = shown->steps.size();
          closedSteps = news.closedSteps;
          reading = news.isFinal ? std::nullopt : std::optional(news.progress);
          outcome = news.isFinal ? std::optional(SessionState::Finished) : std::nullopt;
        });
      return llvm::Error::success();
    };
    auto isCancelled = [&] {
      std::lock_guard lock(mutex);
      return stop.stop_requested() || isReadingCancelled;
    };
    return readLog(source, {update, isCancelled, options.isWatched});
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
  llvm::Expected<bool> record(const ModuleSource &module, const SourceOptions &job,
                              const std::stop_token &stop) {
    if (llvm::Error error = parseDeviceFlags(options.devices).takeError())
      return error;
    auto started = Worker::start(module, job);
    if (!started)
      return started.takeError();
    Worker &worker = **started;
    TraceInfo info{options.path, job.pipeline.value_or(""), options.devices};
    if (llvm::Error failure =
            worker.receivePlan([&] { return stop.stop_requested(); }).moveInto(info.plan)) {
      if (!options.runsReproducer)
        return failure;
      return makeError("{0}\n{1}", llvm::StringRef(llvm::toString(std::move(failure))).rtrim(),
                       kHowToReplayElsewhere);
    }
    Recording recording;
    if (llvm::Error failure = TraceFile::create(info).moveInto(recording.file))
      return failure;
    recording.trace = std::make_shared<Trace>(info, recording.file);
    if (job.fork)
      recording.fork = std::make_unique<ForkedRun>(*job.fork, module.name);

    auto interrupt = [&] {
      std::lock_guard lock(mutex);
      return stop.stop_requested() || (killAt && Clock::now() > *killAt);
    };
    bool requested = false;
    for (size_t done = 1;; ++done) {
      while (!requested && waitUntilWanted(stop))
        requested = requestIfWanted(worker, recording.stepsAfter(done - 1));
      std::optional<StepEvent> event = worker.receiveStep(interrupt);
      if (!event) {
        if (stop.stop_requested())
          return false;
        auto pass = std::make_shared<StoppedPass>(
            StoppedPass{recording.stepsAfter(done - 1), worker.abandonStep()});
        publish([&] {
          stepInFlight = false;
          if (killAt && done > 1)
            stopped = pass;
        });
        return false;
      }
      if (done == 1 && storedPipeline)
        event->info.notes.push_back(describeReproducer(*storedPipeline));
      if (recording.fork)
        if (llvm::Error failure = recording.fork->adopt(*event))
          return failure;
      bool last = event->info.status != StepStatus::Ok || done == info.plan.size();
      // The next pass runs while this step is compressed.
      requested = !last && requestIfWanted(worker, recording.stepsAfter(done));
      if (llvm::Error failure =
              store(recording, std::move(*event), recording.stepsAfter(done), last))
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
    std::shared_ptr<const TraceView> whole = recording.trace->view();
    if (recording.fork)
      whole = recording.fork->extend(*whole);
    if (forkRecording) {
      if (llvm::Error failure =
              last ? forkRecording->finish(*whole) : forkRecording->catchUp(*whole, done))
        return failure;
    } else if (options.recordTo && !file) {
      if (llvm::Error failure = recording.file->moveTo(*options.recordTo, filesRead(options)))
        return failure;
    }
    std::lock_guard lock(mutex);
    shown = std::move(whole);
    file = recording.fork ? nullptr : recording.file;
    hasOwnPasses = !options.fork || options.fork->hasOwnPasses;
    shownSteps = done;
    // So that nobody sees a pause between the last step and the end.
    stepInFlight = true;
    return llvm::Error::success();
  }

  std::optional<LogRecording> forkRecording;
  std::jthread thread;
};

Session::Session(SourceOptions options, std::function<void()> onChange)
    : impl(std::make_unique<Impl>(std::move(options), std::move(onChange))) {}

Session::~Session() = default;

SessionView Session::view() const {
  std::lock_guard lock(impl->mutex);
  return impl->view();
}

void Session::runTo(size_t index) { impl->want(llvm::SaturatingAdd<size_t>(index, 1)); }

void Session::runToEnd() { runTo(allSteps); }

void Session::cancel() {
  std::lock_guard lock(impl->mutex);
  impl->wantedSteps = 1;
  impl->isReadingCancelled |= impl->reading.has_value();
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

std::shared_ptr<const TraceView> Session::reach(size_t index, const std::stop_token &stop) {
  if (stop.stop_requested())
    return nullptr;
  runTo(index);
  std::unique_lock lock(impl->mutex);
  auto isThere = [&] {
    return index < (impl->reading ? impl->closedSteps : impl->shown->steps.size());
  };
  impl->changed.wait(lock, stop, [&] {
    return isThere() ||
           (impl->state() != SessionState::Opening && impl->state() != SessionState::Running);
  });
  return isThere() ? impl->shown : nullptr;
}

llvm::Error Session::save(llvm::StringRef path) const {
  std::unique_lock lock(impl->mutex);
  std::shared_ptr<TraceFile> file = impl->file;
  std::shared_ptr<const TraceView> trace = impl->shown;
  lock.unlock();
  if (trace->steps.empty())
    return makeError("there is no step to save yet");
  if (!file)
    return LogRecording(path.str(), filesRead(impl->options)).finish(*trace);
  return file->saveAs(path, filesRead(impl->options));
}

} // namespace passlens
