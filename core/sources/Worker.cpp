#include "core/sources/Worker.h"

#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/worker/ScannedText.h"

#include "llvm/Support/Errno.h"

#include <array>
#include <poll.h>
#include <sys/socket.h>

namespace passlens {
namespace {

constexpr int interruptMilliseconds = 20;
/// Of what one step prints, this much of the start and this much of the end are kept.
constexpr size_t keptOutput = 512 << 10;
/// How long a worker that is told to give up has to say where it is.
constexpr double giveUpSeconds = 0.2;

} // namespace

llvm::Expected<std::unique_ptr<Worker>>
Worker::start(const ModuleSource &module, const SourceOptions &options,
              std::optional<std::vector<uint64_t>> moments) {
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
  worker->channel.send(Job{module.name, options.pipeline, options.devices, options.passPlugins,
                           options.dialectPlugins, std::move(moments)});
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
  return makeError("{0}\n{1}", llvm::StringRef(reason).rtrim(), takeOutput());
}

void Worker::requestStep() {
  requested = std::chrono::steady_clock::now();
  channel.send(NextStep{});
}

std::optional<StepEvent> Worker::receiveStep(Interrupt interrupt,
                                             llvm::function_ref<void(Message)> onInside) {
  std::vector<Diagnostic> diagnostics;
  std::optional<StepEvent> event;
  while (!event) {
    if (waitForMessage(interrupt) == Wait::Interrupted)
      return std::nullopt;
    std::optional<Message> message = channel.receive();
    if (auto *diagnostic = message ? std::get_if<Diagnostic>(&*message) : nullptr)
      diagnostics.push_back(std::move(*diagnostic));
    else if (auto *step = message ? std::get_if<StepEvent>(&*message) : nullptr)
      event = std::move(*step);
    else if (message && onInside)
      onInside(std::move(*message));
    else
      event = unfinishedStep(std::exchange(diagnostics, {}));
  }
  // The worker now waits for us, so all that it has printed belongs to this step.
  event->info.output = takeOutput();
  if (event->info.status == StepStatus::Crashed || event->info.status == StepStatus::Hung)
    event->info.failedOn =
        llvm::StringRef(event->info.output).rsplit(stoppedInPrefix).second.split('\n').first;
  if (stepCount++ == 0 && event->units.empty())
    showInputAsText(*event);
  lastUnits = event->units;
  lastOpCount = event->info.opCount;
  return event;
}

Worker::Wait Worker::waitForMessage(Interrupt interrupt) {
  while (!interrupt()) {
    std::array<pollfd, 2> ends{{{socket.get(), POLLIN}, {process->output.get(), POLLIN}}};
    poll(ends.data(), ends.size(), interruptMilliseconds);
    if (ends[1].revents)
      collectOutput();
    if (ends[0].revents)
      return Wait::Ready;
    enforceTimeout();
  }
  return Wait::Interrupted;
}

double Worker::secondsInStep() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - requested).count();
}

/// The limit is on passes, so not on step 0.
void Worker::enforceTimeout() {
  if (!timeout || !stepCount || secondsInStep() < timeout)
    return;
  if (!std::exchange(timedOut, true))
    process->kill(giveUpSignal);
  else if (secondsInStep() > timeout + giveUpSeconds)
    process->kill();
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

StepEvent Worker::unfinishedStep(std::vector<Diagnostic> diagnostics) {
  StepEvent event{.units = lastUnits};
  event.info.pass = plan[stepCount];
  event.info.status = timedOut ? StepStatus::Hung : StepStatus::Crashed;
  event.info.seconds = secondsInStep();
  event.info.opCount = lastOpCount;
  event.info.diagnostics = std::move(diagnostics);
  std::string label = plan[stepCount].label(), ending = waitForEnd().describe();
  std::string &message = event.info.diagnostics.emplace_back().message;
  if (timedOut)
    message = llvm::formatv("'{0}' did not end within the {1} s of --timeout", label, timeout);
  else if (stepCount)
    message = llvm::formatv("passlens-opt {0} while running '{1}'", ending, label);
  else
    message = llvm::formatv("passlens-opt {0} while reading the module", ending);
  return event;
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
