#include "views/debug/ForkStarter.h"

namespace passlens::views {

using namespace ui;

namespace {

llvm::Expected<std::vector<Diagnostic>> restoreAndTry(Fork fork, SourceOptions &options,
                                                      const std::stop_token &stop) {
  if (fork.ir)
    if (llvm::Error error =
            debug::restoreConstants(debug::editedStep(fork), *fork.ir).moveInto(fork.ir))
      return error;
  options.fork = std::make_shared<Fork>(std::move(fork));
  return debug::tryFork(options, stop);
}

} // namespace

void ForkStarter::start(Fork fork, std::string title) {
  problem.clear();
  errors.clear();
  queue.replace(
      [this, fork = std::move(fork), title = std::move(title), options = host.model().stepping](
          const std::stop_token &stop) mutable -> TaskQueue::Completion {
        std::vector<Diagnostic> found;
        std::string failure =
            llvm::toString(restoreAndTry(std::move(fork), options, stop).moveInto(found));
        return [this, options, title, found = std::move(found), failure = std::move(failure)] {
          errors = found;
          problem = found.empty() ? llvm::StringRef(failure).rtrim().str() : found.front().message;
          hasEnded = true;
          hasOpened = found.empty() && failure.empty();
          if (hasOpened)
            host.openFork(options, title, options.fork->sharedSteps);
        };
      });
}

bool ForkStarter::update() {
  queue.deliver();
  return std::exchange(hasEnded, false);
}

bool ForkStarter::drawFooter(Rect &row, bool canStart, const DialogContext &context) const {
  canStart &= !busy();
  bool starts = Button{.label = "Fork and Run",
                       .icon = Icon::Fork,
                       .look = Button::Look::Primary,
                       .enabled = canStart,
                       .tip = "Run on from the change. This run is kept, to compare with",
                       .key = "Ctrl+Enter"}
                    .drawIn("fork", row, Align::Right);
  if (busy())
    spinner(row.cutRight(em(1.8f)).center(), em(0.5f));
  return starts || (canStart && context.key == "Ctrl+Enter");
}

bool ForkStarter::drawClose(Rect &row, bool hasEdit) {
  isAsking &= hasEdit;
  if (!isAsking) {
    isAsking = Button{.label = hasEdit ? "Discard…" : "Close"}.drawIn("close", row, Align::Right);
    return isAsking && !hasEdit;
  }
  isAsking = !Button{.label = "Keep Editing"}.drawIn("close", row, Align::Right);
  return Button{.label = "Discard the Edit", .icon = Icon::Trash}.drawIn("discard", row,
                                                                         Align::Right);
}

} // namespace passlens::views
