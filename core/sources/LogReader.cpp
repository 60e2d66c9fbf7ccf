#include "core/sources/LogReader.h"

#include "core/sources/Folder.h"
#include "core/support/Errors.h"

#include "llvm/ADT/ScopeExit.h"

namespace passlens {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Ending = logs::Rebuilder::Ending;

/// A file that has not been written to for this long is taken to be whole, until it is.
constexpr auto kQuietTime = 2s;
constexpr auto kUpdateInterval = 100ms, kPollInterval = 50ms;
/// Beyond this, a copy of the open steps would take too much memory.
constexpr size_t kMaxPreviewedChanges = 500'000;

class LogReader {
public:
  LogReader(LogSource &source, const LogListener &listener) : source(source), listener(listener) {}

  /// `isRepeat`: a trace of the same log is on show, and stays until this one has caught up.
  llvm::Error read(bool isRepeat) {
    isHidden = isRepeat;
    std::shared_ptr<logs::MappedFile> file = source.input ? source.input->mapped : nullptr;
    if (!file)
      if (llvm::Error error = logs::MappedFile::temporary().moveInto(file))
        return error;
    scanner = std::make_unique<logs::Scanner>(file);
    if (llvm::Error error = source.input ? readInput() : readFolder(*file))
      return error;
    if (llvm::Error error = file->check())
      return error;

    Ending ending = source.compiler ? endCompiler() : Ending::Unknown;
    if (!scanner->dumps && ending == Ending::Succeeded)
      return makeError("'{0}' printed no dumps. If it runs a compiler, give that compiler's own "
                       "command, or have it pass on --mlir-print-ir-after-all",
                       source.name);
    scanner->rebuilder.finish(ending);
    logs::StepList &list = scanner->rebuilder.chronicle.list;
    if (!closingNote.empty())
      list.addNote(list.steps.size() - 1, closingNote);
    size_t count = list.steps.size();
    return listener.update({viewOf(std::move(list.steps)), count, 1, /*isFinal=*/true});
  }

private:
  llvm::Error readFolder(logs::MappedFile &copy) {
    llvm::Error failure = llvm::Error::success();
    llvm::Error error = logs::readFolder(source.name, copy, *scanner, [&](double progress) {
      if (!failure)
        failure = updateIfDue(progress);
      return !failure && !isCancelled();
    });
    return llvm::joinErrors(std::move(error), std::move(failure));
  }

  llvm::Error readInput() {
    logs::Input &input = *source.input;
    llvm::Error failure = llvm::Error::success();
    input.waiting = [&] {
      if (!failure)
        failure = whileSilent();
      return !failure && !isCancelled();
    };
    llvm::scope_exit stopWaiting([&] { input.waiting = nullptr; });
    llvm::Error error = readToEnd(input);
    if (llvm::Error any = llvm::joinErrors(std::move(error), std::move(failure)))
      return any;
    if (!input.damage.empty())
      closingNote = "The log is cut off: the rest cannot be unpacked (" + input.damage + ").";
    return closingNote.empty() || !input.isInPlace() ? scanner->takeRest() : llvm::Error::success();
  }

  llvm::Error readToEnd(logs::Input &input) {
    while (!isCancelled()) {
      bool more = false;
      if (llvm::Error error = scanner->advance().moveInto(more))
        return error;
      if (more) {
        if (llvm::Error error = updateIfDue(input.progress(scanner->offset())))
          return error;
        continue;
      }
      if (input.isInPlace() && !listener.isWatching)
        break;
      if (llvm::Error error = input.readMore().moveInto(more))
        return error;
      if (more)
        continue;
      if (!input.isInPlace() || input.mapped->age() > kQuietTime)
        break;
      if (llvm::Error error = whileSilent())
        return error;
      std::this_thread::sleep_for(kPollInterval);
    }
    return llvm::Error::success();
  }

  /// Shows all there is, since the pass that is running may take long or hang.
  llvm::Error whileSilent() {
    isHidden = false;
    if (silentAt != scanner->offset()) {
      silentAt = scanner->offset();
      if (llvm::Error error = scanner->takeWholeDump().takeError())
        return error;
    }
    return shownDumps == scanner->dumps ? llvm::Error::success() : updateIfDue(-1);
  }

  llvm::Error updateIfDue(double progress) {
    Clock::time_point now = Clock::now();
    if (now < nextUpdate || isHidden)
      return llvm::Error::success();
    if (source.input)
      if (llvm::Error error = source.input->mapped->check())
        return error;
    const logs::Chronicle &chronicle = scanner->rebuilder.chronicle;
    if (listener.isWatching && chronicle.openChanges < kMaxPreviewedChanges)
      last = {viewOf(chronicle.preview()), chronicle.list.steps.size()};
    else if (!last.trace || (source.isLive() && last.closedSteps != chronicle.list.steps.size()))
      last = {viewOf(chronicle.list.steps), chronicle.list.steps.size()};
    last.progress = progress;
    shownDumps = scanner->dumps;
    llvm::Error error = listener.update(last);
    // Spend a small share of the time on updates, however many steps there are.
    nextUpdate =
        Clock::now() + std::max<Clock::duration>(kUpdateInterval, 8 * (Clock::now() - now));
    return error;
  }

  bool isCancelled() {
    if (closingNote.empty() && listener.isCancelled())
      closingNote = "Reading was stopped here, so the log is cut off.";
    return !closingNote.empty();
  }

  Ending endCompiler() {
    if (isCancelled()) {
      source.compiler->kill();
      return Ending::Unknown;
    }
    ExitStatus status = source.compiler->wait();
    if (status.succeeded())
      return Ending::Succeeded;
    closingNote = "The compiler " + status.describe() + ".";
    return status.signal ? Ending::Crashed : Ending::Failed;
  }

  std::shared_ptr<const TraceView> viewOf(logs::Steps steps) const {
    auto info =
        std::make_shared<TraceInfo>(TraceInfo{.source = source.name, .dumps = scanner->dumps});
    return std::make_shared<TraceView>(TraceView{std::move(info), std::move(steps)});
  }

  LogSource &source;
  const LogListener &listener;
  std::unique_ptr<logs::Scanner> scanner;
  std::string closingNote;

  bool isHidden = false;
  LogUpdate last;
  Clock::time_point nextUpdate = Clock::now() + kUpdateInterval / 2;
  size_t shownDumps = 0, silentAt = 0;
};

} // namespace

llvm::Error readLog(LogSource &source, const LogListener &listener) {
  for (bool isRepeat = false;; isRepeat = true) {
    if (llvm::Error error = LogReader(source, listener).read(isRepeat))
      return error;
    if (!listener.isWatching || !source.input || !source.input->isInPlace())
      return llvm::Error::success();
    // The end of a log settles what its last steps were, so one that goes on is read afresh.
    for (bool hasGrown = false; !hasGrown; std::this_thread::sleep_for(2 * kPollInterval)) {
      if (listener.isCancelled())
        return llvm::Error::success();
      if (llvm::Error error = source.input->readMore().moveInto(hasGrown))
        return error;
    }
  }
}

} // namespace passlens
