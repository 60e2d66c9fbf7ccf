#include "app/cli/SourceArguments.h"

#include "app/cli/Reports.h"
#include "app/cli/StatusLine.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

namespace passlens {
namespace {

constexpr const char *kSourceHelp =
    "A module, a trace, a log or a folder of dumps; '-' is standard input";

void showProgress(const SessionView &view) {
  const TraceView &trace = *view.trace;
  if (view.reading)
    return showStatus(*view.reading < 0 ? llvm::formatv("Read {0} dumps", trace.info->dumps).str()
                                        : llvm::formatv("Read {0:P0}", *view.reading).str());
  size_t next = trace.steps.size();
  const std::vector<PassInfo> &plan = trace.info->plan;
  if (next && next < plan.size())
    showStatus(
        llvm::formatv("[{0}/{1}] {2:60}", next, plan.size() - 1, terminalSafe(plan[next].label())));
}

} // namespace

llvm::Error checkFlagsApplied(const SourceOptions &options, const TraceInfo &info) {
  if ((options.pipeline && *options.pipeline != info.pipeline) ||
      (!options.devices.empty() && options.devices != info.devices))
    return makeError("--pipeline and --device apply to a module, but the steps of '{0}' have run "
                     "already; leave them out, or export step 0 and give that",
                     options.path);
  if (options.pipeline && !options.devices.empty())
    llvm::errs() << "passlens: warning: --device has no effect with --pipeline, since it is the "
                    "built-in pipeline that declares devices\n";
  return llvm::Error::success();
}

WatchedSession::WatchedSession(const SourceOptions &options)
    : options(options), session(options, [this] {
        if (std::lock_guard lock(mutex); isShown)
          showProgress(session.view());
      }) {
  std::lock_guard lock(mutex);
  isShown = true;
}

WatchedSession::~WatchedSession() {
  std::lock_guard lock(mutex);
  isShown = false;
  showStatus("");
}

void declarePipelineFlags(Arguments &arguments, std::optional<std::string> &pipeline,
                          std::vector<std::string> &devices) {
  arguments.add("--pipeline", "P", pipeline,
                "Passes in MLIR's textual form, in the place of the built-in pipeline");
  arguments.add("--device", "[NAME=]KIND[,KIND...]", devices,
                "Declare a device, with fallbacks in order; the first is the default");
}

void declareSteppingFlags(Arguments &arguments, SourceOptions &options) {
  declarePipelineFlags(arguments, options.pipeline, options.devices);
  arguments.addFlag("--run-reproducer", options.runsReproducer,
                    "Run the pipeline that is stored in a crash reproducer");
  arguments.add("--load-pass-plugin", "FILE", options.passPlugins, "Load passes from a plugin");
  arguments.add("--load-dialect-plugin", "FILE", options.dialectPlugins,
                "Load dialects from a plugin");
  arguments.add("--timeout", "SECONDS", options.timeout, "End a pass that takes longer, as hung");
  arguments.add("--memory-limit", "GIB", options.memoryLimit,
                "End a pass that needs more; by default, 3/4 of the memory that is free");
}

void declareStepFlag(Arguments &arguments, std::string &step) {
  step = "last";
  arguments.add("--step", "N", step,
                "An index, 'last', or a pass: 'cse', or 'cse#2' for its second run");
}

void SourceArguments::declare(Arguments &arguments) {
  arguments.addRequired("SOURCE", "", options.path, kSourceHelp);
  declareFlags(arguments);
}

void SourceArguments::declareOptional(Arguments &arguments) {
  arguments.add("SOURCE", "", options.path, kSourceHelp);
  arguments.addCommand(options.command);
  declareFlags(arguments);
}

llvm::Error SourceArguments::checkOneSource() const {
  if (!options.path.empty() && !options.command.empty())
    return makeError("give either '{0}' or a compiler after '--', not both", options.path);
  if (!options.command.empty() &&
      (options.pipeline || !options.devices.empty() || options.timeout > 0 ||
       options.memoryLimit > 0 || !options.passPlugins.empty() || !options.dialectPlugins.empty()))
    return makeError("--pipeline, --device, --timeout, --memory-limit and plugins apply to a "
                     "module; give '{0}' its "
                     "own flags after '--'",
                     options.command.front());
  return llvm::Error::success();
}

void SourceArguments::declareFlags(Arguments &arguments) {
  declareSteppingFlags(arguments, options);
}

llvm::Expected<std::shared_ptr<const TraceView>>
WatchedSession::read(llvm::ArrayRef<llvm::StringRef> steps) {
  if (llvm::is_contained(steps, "last")) {
    session.runToEnd();
  } else if (SessionView opened = session.wait(); opened.state == SessionState::Paused) {
    for (llvm::StringRef step : steps) {
      auto index = opened.trace->findPlanned(step);
      if (!index)
        return index.takeError();
      session.runTo(*index);
    }
  }
  SessionView view = session.wait();
  if (view.state == SessionState::Broken)
    return makeError("{0}", view.error);
  if (!options.fork)
    if (llvm::Error error = checkFlagsApplied(options, *view.trace->info))
      return error;
  return view.trace;
}

llvm::Expected<std::shared_ptr<const TraceView>> SourceArguments::readAll() const {
  return WatchedSession(options).read({"last"});
}

llvm::Expected<ChosenStep> SourceArguments::readUpTo(llvm::StringRef step,
                                                     llvm::StringRef other) const {
  auto trace = WatchedSession(options).read({step, other});
  if (!trace)
    return trace.takeError();
  auto index = (*trace)->findStep(step);
  const Step *failure = (*trace)->failure();
  if (failure && (!index || failure->index == *index))
    printMessages(*failure, llvm::errs());
  if (!index)
    return index.takeError();
  printNotes((*trace)->steps[*index], llvm::errs());
  return ChosenStep{*trace, (*trace)->steps[*index]};
}

} // namespace passlens
