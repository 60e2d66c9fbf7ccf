#include "app/cli/WatchedSession.h"

#include "app/cli/StatusLine.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

namespace passlens {
namespace {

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

} // namespace passlens
