#include "passes/reduce/Trials.h"

#include "core/support/Errors.h"
#include "core/support/Process.h"
#include "core/worker/LastWords.h"
#include "core/worker/Reduction.h"
#include "passes/recorder/Confinement.h"
#include "passes/recorder/MemoryWatch.h"

#include "mlir/IR/Verifier.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

#include <execinfo.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

namespace passlens::reduce {

using Clock = std::chrono::steady_clock;

/// What a trial has come to. It is in shared memory, and so outlives any end of the trial.
struct Trials::Record {
  enum class Stage { Preparing, InPass, PassFailed, Harmless };

  std::atomic<Stage> stage = Stage::Preparing;
  std::atomic<size_t> pass = 0;
  /// When the stage or the pass began.
  std::atomic<Clock::time_point> since = Clock::now();
  Size size;
  uint64_t hash = 0;
  int signal = 0, frameCount = 0;
  std::array<void *, CrashPlace::mostFrames> frames{};
  std::array<char, 2048> message{};
};

namespace {

using Stage = Trials::Record::Stage;

constexpr int pollMilliseconds = 10;
constexpr size_t keptOutput = 64 << 10;

/// For the handlers of a trial.
Trials::Record *ownRecord = nullptr;

double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

void onExit(int status, void *) {
  ownRecord->frameCount = backtrace(ownRecord->frames.data(), ownRecord->frames.size());
  _exit(status);
}

void onCrash(int signal) {
  ownRecord->signal = signal;
  onExit(EXIT_FAILURE, nullptr);
}

void recordEndIn(Trials::Record *record) {
  ownRecord = record;
  // The usual stack may be what has run out.
  static std::array<char, 128 << 10> spare;
  stack_t stack{.ss_sp = spare.data(), .ss_size = spare.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = onCrash;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    sigaction(signal, &action, nullptr);
  on_exit(onExit, nullptr);
}

/// The last line in which LLVM or the C++ library says why it gives up.
std::string findComplaint(llvm::StringRef output) {
  std::string complaint;
  for (llvm::StringRef line : llvm::split(output, '\n'))
    for (llvm::StringRef sign : {"LLVM ERROR", "Assertion", "UNREACHABLE", "what():"})
      if (line.contains(sign))
        complaint = line.trim();
  return complaint;
}

} // namespace

bool Outcome::isSameFailure(const Outcome &other) const {
  if (status != other.status || pass != other.pass || isOutOfMemory != other.isOutOfMemory)
    return false;
  return status == StepStatus::Hung || isOutOfMemory ||
         (ending == other.ending && place.isSame(other.place) &&
          essenceOf(message) == essenceOf(other.message));
}

llvm::Expected<std::unique_ptr<Trials>> Trials::create(const mlir::DialectRegistry &registry,
                                                       std::vector<recorder::PipelineStep> pipeline,
                                                       std::string name, bool isConfined) {
  std::unique_ptr<Trials> trials(new Trials(registry));
  void *shared =
      mmap(nullptr, sizeof(Record), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED)
    return makeError("cannot share memory with the trials: {0}", llvm::sys::StrError());
  trials->record = new (shared) Record;
  trials->pipeline = std::move(pipeline);
  trials->name = std::move(name);
  trials->isConfined = isConfined;
  for (const recorder::PipelineStep &step : trials->pipeline)
    step.passes.getDependentDialects(trials->neededByPasses);
  // Its first call loads a library, which a signal handler must not do.
  backtrace(trials->record->frames.data(), 1);
  return trials;
}

Trials::~Trials() {
  if (record)
    munmap(record, sizeof(Record));
}

std::unique_ptr<mlir::MLIRContext> Trials::makeContext() const {
  auto context =
      std::make_unique<mlir::MLIRContext>(registry, mlir::MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  context->appendDialectRegistry(neededByPasses);
  for (llvm::StringRef dialect : neededByPasses.getDialectNames())
    context->getOrLoadDialect(dialect);
  return context;
}

std::set<std::string> Trials::extraDialects(mlir::Operation *module) const {
  llvm::DenseSet<mlir::Dialect *> used;
  module->walk([&](mlir::Operation *op) { used.insert(op->getDialect()); });
  std::set<std::string> names;
  for (mlir::Dialect *dialect : used)
    if (dialect && !neededByPasses.getDialectAllocator(dialect->getNamespace()))
      names.insert(dialect->getNamespace().str());
  return names;
}

void Trials::prepareFor(mlir::Operation *module) {
  std::set<std::string> dialects = extraDialects(module);
  if (prepared && dialects == preparedDialects)
    return;
  preparedDialects = std::move(dialects);
  prepared = makeContext();
  for (const std::string &dialect : preparedDialects)
    prepared->getOrLoadDialect(dialect);
}

/// Null if it is not worth running.
mlir::Operation *Trials::readBack(const Request &request) {
  if (request.edit) {
    request.edit();
    // Only valid IR is safe to print.
    if (failed(mlir::verify(request.module)))
      return nullptr;
  }
  std::string printed = print(request.module, *request.printing);
  record->size = measure(request.module, printed.size());
  record->hash = llvm::xxh3_64bits(printed);
  if (request.edit && (record->size >= request.toBeat || useless.contains(record->hash)))
    return nullptr;
  llvm::raw_fd_ostream(text.get(), /*shouldClose=*/false) << printed;
  if (!prepared || !std::ranges::includes(extraDialects(request.module), preparedDialects)) {
    std::ignore = prepared.release();
    prepared = makeContext();
  }
  return parse(printed, name, *prepared).release();
}

void Trials::runPasses(mlir::Operation *module, const Request &request) {
  module->getContext()->getDiagEngine().registerHandler([&](mlir::Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == mlir::DiagnosticSeverity::Error && !record->message[0])
      diagnostic.str().copy(record->message.data(), record->message.size() - 1);
  });
  for (size_t index = 0; index <= request.lastPass; ++index) {
    record->since = Clock::now();
    record->pass = index;
    record->stage = Stage::InPass;
    record->message = {};
    mlir::PassManager manager(module->getName());
    static_cast<mlir::OpPassManager &>(manager) = std::move(pipeline[index].passes);
    if (failed(manager.run(module))) {
      record->stage = Stage::PassFailed;
      _exit(EXIT_SUCCESS);
    }
  }
}

void Trials::becomeTrial(const Request &request, int output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  recordEndIn(record);
  recorder::MemoryWatch memory(request.limits.bytes);
  memory.setActive(true);
  if (isConfined)
    if (llvm::Error error = recorder::confineProcess()) {
      llvm::errs() << llvm::toString(std::move(error));
      _exit(exitUsage);
    }
  if (mlir::Operation *module = request.printing ? readBack(request) : request.module)
    runPasses(module, request);
  record->stage = Stage::Harmless;
  _exit(EXIT_SUCCESS);
}

llvm::Expected<Outcome> Trials::run(const Request &request) {
  new (record) Record;
  text = Descriptor(memfd_create("candidate", MFD_CLOEXEC));
  std::array<int, 2> ends{};
  if (!text || pipe2(ends.data(), O_CLOEXEC) != 0)
    return makeError("cannot start a trial: {0}", llvm::sys::StrError());
  Descriptor ours(ends[0]), theirs(ends[1]);
  fcntl(ours.get(), F_SETFL, O_NONBLOCK);
  Clock::time_point start = Clock::now();
  pid_t child = fork();
  if (child < 0)
    return makeError("cannot start a trial: {0}", llvm::sys::StrError());
  if (child == 0)
    becomeTrial(request, theirs.get());
  theirs = {};
  std::string output;
  Outcome outcome = await(child, std::move(ours), request, output);
  if (!request.printing && record->stage == Stage::Preparing)
    return makeError("cannot start a trial: {0}", output);
  outcome.seconds = secondsSince(start);
  return outcome;
}

Outcome Trials::await(pid_t child, Descriptor pipe, const Request &request, std::string &output) {
  int status = 0;
  bool isLate = false;
  // A program that the pass has started may keep the pipe open, and the pass may close it.
  while (waitpid(child, &status, isLate || record->stage >= Stage::PassFailed ? 0 : WNOHANG) == 0) {
    pollfd end{pipe.get(), POLLIN};
    poll(&end, 1, pipe ? pollMilliseconds : 1);
    readAvailable(pipe, output);
    if (output.size() > 2 * keptOutput)
      output.erase(0, output.size() - keptOutput);
    bool isInLast = record->stage == Stage::InPass && record->pass == request.lastPass;
    isLate = secondsSince(record->since) >
             (isInLast ? request.limits.seconds : request.limits.otherSeconds);
    if (isLate)
      kill(child, SIGKILL);
  }
  readAvailable(pipe, output);

  Outcome outcome{.pass = record->pass, .size = record->size, .hash = record->hash};
  if (record->stage == Stage::PassFailed) {
    outcome.status = StepStatus::Failed;
    outcome.message = record->message.data();
  } else if (record->stage == Stage::InPass) {
    outcome.isOutOfMemory = llvm::StringRef(output).contains(outOfMemoryPrefix);
    outcome.status = isLate && !outcome.isOutOfMemory ? StepStatus::Hung : StepStatus::Crashed;
    outcome.ending =
        ExitStatus{WEXITSTATUS(status), WIFSIGNALED(status) ? WTERMSIG(status) : record->signal}
            .describe();
    outcome.message = findComplaint(output);
    outcome.place = CrashPlace(llvm::ArrayRef(record->frames).take_front(record->frameCount));
  }
  return outcome;
}

llvm::Expected<std::string> Trials::lastText() const {
  auto buffer = llvm::MemoryBuffer::getOpenFile(text.get(), name, lseek(text.get(), 0, SEEK_END),
                                                /*RequiresNullTerminator=*/false);
  if (!buffer)
    return makeError("cannot read what a trial printed: {0}", buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

} // namespace passlens::reduce
