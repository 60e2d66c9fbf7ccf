#include "core/sources/Worker.h"

#include "core/sources/Autopsy.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/support/Limits.h"
#include "core/worker/ScannedText.h"

#include "llvm/Support/Errno.h"

#include <array>
#include <cmath>
#include <poll.h>
#include <sys/socket.h>

namespace passlens {
namespace {

constexpr int interruptMilliseconds = 20;
/// Of what one step prints, this much of the start and this much of the end are kept.
constexpr size_t keptOutput = 512 << 10;
/// How long a worker that is told to give up has to say where it is.
constexpr std::chrono::milliseconds giveUpTime(700);
/// Of the diagnostics of a pass that never gets to its end.
constexpr size_t keptDiagnostics = 1000;

} // namespace

llvm::Expected<std::unique_ptr<Worker>>
Worker::start(const ModuleSource &module, const SourceOptions &options,
              std::optional<std::vector<uint64_t>> moments) {
  if (llvm::Error error = limits::checkNesting(module.name, module.content))
    return error;
  for (const std::string &plugin :
       llvm::concat<const std::string>(options.passPlugins, options.dialectPlugins))
    protectInput(plugin);
  auto program = findSiblingProgram("passlens-opt");
  if (!program)
    return program.takeError();
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return makeError("cannot start '{0}': {1}", *program, llvm::sys::StrError());
  Descriptor ours(ends[0]), theirs(ends[1]);
  auto process = ChildProcess::start(
      *program, workerFlag.str(),
      {.errors = Stream::Merge, .input = module.content, .descriptor = theirs.get()});
  if (!process)
    return process.takeError();
  theirs = {};
  std::unique_ptr<Worker> worker(
      new Worker(module, options.timeout, std::move(ours), std::move(*process)));
  Job job{module.name,         options.pipeline,       options.devices,
          options.passPlugins, options.dialectPlugins, std::move(moments)};
  job.memoryLimit = std::ldexp(std::min(options.memoryLimit, 1e9), 30);
  job.isConfined = options.confinesPasses || job.moments;
  worker->channel.send(job);
  return worker;
}

Worker::Worker(const ModuleSource &module, double timeout, Descriptor socket,
               std::unique_ptr<ChildProcess> process)
    : module(module), timeout(timeout), socket(std::move(socket)), channel(this->socket.get()),
      process(std::move(process)) {}

llvm::Expected<std::vector<PassInfo>> Worker::receivePlan(Interrupt interrupt) {
  if (waitForMessage(interrupt) == Wait::Interrupted)
    return makeError("cancelled");
  std::optional<Message> message = channel.receive();
  if (auto *steps = message ? std::get_if<Plan>(&*message) : nullptr)
    return plan = std::move(steps->steps);
  std::string reason;
  if (auto *refusal = message ? std::get_if<Refusal>(&*message) : nullptr)
    reason = refusal->reason;
  else
    reason = "passlens-opt " + waitForEnd().describe() + " before it read the module";
  return makeError("{0}\n{1}", llvm::StringRef(reason).rtrim(), examine(takeOutput()).output);
}

void Worker::requestStep() {
  requested = std::chrono::steady_clock::now();
  lateMessages = 0;
  channel.send(NextStep{});
}

std::optional<StepEvent> Worker::receiveStep(Interrupt interrupt,
                                             llvm::function_ref<void(Message)> onInside) {
  std::vector<Diagnostic> diagnostics;
  std::optional<StepEvent> event;
  while (!event) {
    Wait wait = waitForMessage(interrupt);
    if (wait == Wait::Interrupted)
      return std::nullopt;
    std::optional<Message> message = wait == Wait::Ready ? channel.receive() : std::nullopt;
    if (auto *diagnostic = message ? std::get_if<Diagnostic>(&*message) : nullptr) {
      if (diagnostics.size() < keptDiagnostics)
        diagnostics.push_back(std::move(*diagnostic));
    } else if (auto *step = message ? std::get_if<StepEvent>(&*message) : nullptr) {
      event = std::move(*step);
      // The worker now waits for us, so all that it has printed belongs to this step.
      event->info.output = takeOutput();
    } else if (message && onInside) {
      onInside(std::move(*message));
    } else {
      event = unfinishedStep(std::exchange(diagnostics, {}), wait == Wait::TimedOut);
    }
  }
  if (stepCount++ == 0 && event->units.empty())
    showInputAsText(*event);
  for (const Unit &unit : event->newUnits)
    unitOutlines.push_back({unit.lineCount, unit.kind == UnitKind::Op ? unit.symbol : ""});
  if (event->info.status == StepStatus::Failed && event->info.failedOn.empty())
    event->info.failedOn = symbolOfError(*event);
  lastUnits = event->units;
  lastOpCount = event->info.opCount;
  return event;
}

StepInfo Worker::abandonStep() {
  StepInfo info;
  info.pass = plan[stepCount];
  info.status = StepStatus::Hung;
  info.seconds = secondsInStep();
  askToGiveUp();
  waitForEnd();
  Autopsy autopsy = examine(takeOutput());
  info.output = std::move(autopsy.output);
  info.failedOn = std::move(autopsy.symbol);
  return info;
}

Worker::Wait Worker::waitForMessage(Interrupt interrupt) {
  while (!interrupt()) {
    // The limit is on passes, so not on step 0. A step that came in time is not lost to our delay.
    bool isLate = timeout && stepCount && secondsInStep() >= timeout;
    std::array<pollfd, 2> ends{{{socket.get(), POLLIN}, {process->output.get(), POLLIN}}};
    poll(ends.data(), ends.size(), isLate ? 0 : interruptMilliseconds);
    if (ends[1].revents)
      collectOutput();
    if (ends[0].revents && !(isLate && ++lateMessages > keptDiagnostics))
      return Wait::Ready;
    if (isLate)
      return Wait::TimedOut;
  }
  return Wait::Interrupted;
}

double Worker::secondsInStep() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - requested).count();
}

/// Returns once the worker has closed its socket by dying, or has had its time.
void Worker::askToGiveUp() {
  process->kill(giveUpSignal);
  auto deadline = std::chrono::steady_clock::now() + giveUpTime;
  std::array<pollfd, 2> ends{};
  while (!ends[0].revents && std::chrono::steady_clock::now() < deadline) {
    ends = {{{socket.get(), POLLRDHUP}, {process->output.get(), POLLIN}}};
    poll(ends.data(), ends.size(), interruptMilliseconds);
    collectOutput();
  }
}

void Worker::collectOutput() {
  readAvailable(process->output, output);
  if (output.size() > 3 * keptOutput) {
    size_t excess = output.size() - 2 * keptOutput;
    output.erase(keptOutput, excess);
    droppedOutput += excess;
  }
}

std::string Worker::takeOutput() {
  collectOutput();
  if (droppedOutput)
    output.insert(keptOutput, llvm::formatv("\n[{0} bytes of output left out]\n", droppedOutput));
  droppedOutput = 0;
  return std::exchange(output, {});
}

/// A worker closes its socket only by dying, and by then its status is settled. One that is still
/// alive has sent something that makes no sense.
ExitStatus Worker::waitForEnd() {
  process->kill();
  return process->wait();
}

StepEvent Worker::unfinishedStep(std::vector<Diagnostic> diagnostics, bool timedOut) {
  StepEvent event{.units = lastUnits};
  std::string task = stepCount ? "running '" + plan[stepCount].label() + "'" : "reading the module";
  std::string message;
  if (timedOut) {
    event.info = abandonStep();
    message = llvm::formatv("'{0}' did not end within the {1} s of --timeout",
                            plan[stepCount].label(), timeout);
  } else {
    event.info.pass = plan[stepCount];
    event.info.status = StepStatus::Crashed;
    event.info.seconds = secondsInStep();
    ExitStatus status = waitForEnd();
    Autopsy autopsy = examine(takeOutput());
    event.info.output = autopsy.output;
    event.info.failedOn = autopsy.symbol;
    if (autopsy.memoryLimit)
      message = llvm::formatv("'{0}' needed more than the {1:F1} GiB of --memory-limit",
                              plan[stepCount].label(), std::ldexp(*autopsy.memoryLimit, -30));
    else if (autopsy.stackOverflowed)
      message = "passlens-opt overflowed its stack while " + task;
    else
      message = llvm::formatv("passlens-opt {0} while {1}{2}", status.describe(), task,
                              status.signal == SIGKILL ? "; memory may have run out" : "");
  }
  event.info.opCount = lastOpCount;
  event.info.diagnostics = std::move(diagnostics);
  event.info.diagnostics.push_back({.message = std::move(message)});
  return event;
}

/// A pass on the whole module does not say which function it is in, but its error has a line.
std::string Worker::symbolOfError(const StepEvent &event) const {
  auto error = std::ranges::find(event.info.diagnostics, Severity::Error, &Diagnostic::severity);
  if (error == event.info.diagnostics.end() || !error->line)
    return "";
  size_t end = 0;
  for (uint32_t unit : event.units) {
    end += unit < unitOutlines.size() ? unitOutlines[unit].lineCount : 0;
    if (error->line <= end)
      return unitOutlines[unit].symbol;
  }
  return "";
}

void Worker::showInputAsText(StepEvent &event) const {
  if (module.isBytecode() || module.content.empty())
    return;
  std::string text = module.content;
  if (text.back() != '\n')
    text += '\n';
  EventBuilder builder;
  ScannedText scanned = scanText(text, AliasTable(), builder);
  uint32_t lineCount = scanned.lineCount;
  event.units = {builder.addUnit(scanned.store(UnitKind::Text, builder))};
  builder.moveNewsTo(event);
  auto place = [&](Diagnostic &diagnostic) {
    if (diagnostic.location.file == module.name)
      diagnostic.line = std::min(diagnostic.location.line, lineCount);
  };
  for (Diagnostic &diagnostic : event.info.diagnostics) {
    place(diagnostic);
    llvm::for_each(diagnostic.notes, place);
  }
}

} // namespace passlens
