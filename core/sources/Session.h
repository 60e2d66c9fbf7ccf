#pragma once

#include "core/trace/Trace.h"

#include <functional>
#include <optional>
#include <stop_token>

namespace passlens {

struct Fork;

struct SourceOptions {
  /// A module, a trace, a log, a folder of dumps or `-`. Its content decides which it is.
  std::string path;
  /// These apply to a module only.
  std::optional<std::string> pipeline;
  /// Run the pipeline that `path`, a crash reproducer, names.
  bool runsReproducer = false;
  std::vector<std::string> devices;
  std::vector<std::string> passPlugins, dialectPlugins;
  /// A pass that takes more seconds than this is ended, and its step is `Hung`. 0 is no limit.
  double timeout = 0;
  /// A trace file that gets each step as it finishes, until a pass is killed by cancel().
  std::optional<std::string> recordTo;
  /// A compiler and its arguments, to run in the place of reading `path`.
  std::vector<std::string> command;
  /// Our stdout is for our own results, so that of `command` goes to stderr.
  bool reservesStdout = false;
  /// Somebody is watching: show the steps of a log before they are complete, and as it grows.
  bool isWatched = false;
  /// A pass that takes the worker past this many GiB is ended, and its step is `Crashed`. With 0,
  /// the limit is three quarters of the memory that is free.
  double memoryLimit = 0;
  /// The run to go on from, in the place of reading `path` or running `command`.
  std::shared_ptr<const Fork> fork;
  /// The passes may neither write files nor start programs.
  bool confinesPasses = false;

  /// What to call the source.
  std::string name() const;
};

enum class SessionState {
  Opening,
  Running,
  /// Steps remain, and wait to be asked for.
  Paused,
  /// No step remains: the pipeline ended or failed, or the source is a trace.
  Finished,
  /// The source could not be read or the trace not written. Finished steps stay.
  Broken,
};

/// A pass that cancel() ended before it was done.
struct StoppedPass {
  size_t step = 0;
  /// With the symbol that it was working on, and with its stack at the end of the output.
  StepInfo info;
};

struct SessionView {
  SessionState state = SessionState::Opening;
  /// Never null. It has no steps while the source is opening.
  std::shared_ptr<const TraceView> trace;
  /// Why it is Broken.
  std::string error;
  /// While a log is being read: the share that is done, or negative if its size is unknown. The
  /// last steps may then be replaced in the next view.
  std::optional<double> reading;
  /// The pipeline of a crash reproducer that was opened without running it.
  std::optional<std::string> storedPipeline;
  /// Null again once more steps are asked for.
  std::shared_ptr<const StoppedPass> stopped;
  /// The user chose all its passes: none was read from a trace or a log.
  bool hasOwnPasses = false;
};

/// An open source. The work is done on a thread of its own, and passes run in a child process.
/// Any thread may call any method, and only wait(), reach() and save() block.
class Session {
public:
  /// Starts to open the source, and pauses after step 0; a log is read to its end. `onChange` is
  /// called on the session's thread whenever view() has something new.
  explicit Session(SourceOptions options, std::function<void()> onChange = {});
  /// Ends the worker at once.
  ~Session();

  /// Cheap enough for every frame.
  SessionView view() const;

  /// Runs passes until step `index` is finished.
  void runTo(size_t index);
  void runToEnd();
  /// Stops reading a log for good, or pauses a pipeline. A pass that does not end within a moment
  /// is killed, and is not recorded; to go on after that, the session replays the earlier steps.
  void cancel();

  /// Blocks until nothing that was asked for remains to be done.
  SessionView wait() const;
  /// Asks for step `index`, and blocks until it is final, until it is clear that it will not come,
  /// or until `stop`. Gives null in the last two cases.
  std::shared_ptr<const TraceView> reach(size_t index, const std::stop_token &stop = {});

  /// Writes the finished steps as a `.lens` file. It never replaces the source.
  llvm::Error save(llvm::StringRef path) const;

private:
  class Impl;
  std::unique_ptr<Impl> impl;
};

} // namespace passlens
