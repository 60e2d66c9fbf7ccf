#include "passes/recorder/Crashes.h"

#include "core/worker/Channel.h"
#include "core/worker/LastWords.h"

#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <cstdio>
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

// Much of this runs in signal handlers, after the heap may have been damaged: it allocates nothing.
namespace passlens::recorder {
namespace {

using llvm::StringRef;

constexpr size_t signalStackBytes = 256 << 10;
/// A fault this near the end of a thread's stack is an overflow: one frame can be large.
constexpr uintptr_t overflowMargin = 1 << 20;
/// Printing can meet a lock that the dying thread holds.
constexpr unsigned secondsToSpeak = 5;

struct Thread {
  std::atomic<pid_t> id;
  std::atomic<const char *> symbol;
  std::atomic<uint64_t> turn;
  uintptr_t stackEnd;
};

std::array<Thread, 1024> threads;
std::atomic<size_t> threadCount;
thread_local Thread *ownThread = nullptr;

pid_t watchedProcess;
std::atomic<bool> isDying;
thread_local bool isSpeaking = false;
/// The thread that was asked to show its stack.
std::atomic<pid_t> suspect;

void printLine(StringRef first, StringRef second = {}, StringRef third = {}) {
  auto part = [](StringRef text) { return iovec{const_cast<char *>(text.data()), text.size()}; };
  std::array parts{part(first), part(second), part(third), part("\n")};
  std::ignore = writev(STDERR_FILENO, parts.data(), parts.size());
}

void printSymbol(const Thread *thread) {
  if (const char *symbol = thread ? thread->symbol.load() : nullptr)
    printLine(stoppedInPrefix, symbol);
}

/// Prints the frames outside `handlerReturn`. The first of those that a signal interrupted is at
/// an instruction, and every other one is just past a call.
void printStack(void *handlerReturn, bool isInterrupted) {
  static std::array<void *, 256> frames;
  auto *end = frames.begin() + backtrace(frames.data(), frames.size());
  auto *first = std::find(frames.begin(), end, handlerReturn);
  first = first == end ? frames.begin() : first + 1;
  for (auto *frame = first; frame != end; ++frame) {
    char *address = static_cast<char *>(*frame) - (frame != first || !isInterrupted);
    Dl_info unused;
    link_map *file = nullptr;
    if (!dladdr1(address, &unused, reinterpret_cast<void **>(&file), RTLD_DL_LINKMAP))
      continue;
    std::array<char, 20> digits{};
    char *last = std::to_chars(digits.begin(), digits.end(),
                               reinterpret_cast<uintptr_t>(address) - file->l_addr, 16)
                     .ptr;
    *last++ = ' ';
    printLine(framePrefix, StringRef(digits.data(), last - digits.data()), file->l_name);
  }
}

/// The thread that has been longest in one symbol: others may just be passing through theirs.
const Thread *findBusiest() {
  const Thread *busiest = nullptr;
  auto rank = [](const Thread &thread) { return std::pair(!thread.symbol, thread.turn.load()); };
  for (const Thread &thread : threads)
    if (thread.turn && (!busiest || rank(thread) < rank(*busiest)))
      busiest = &thread;
  return busiest;
}

/// A thread outside any pass helps one that is inside, which is known if there is only one.
const Thread *findCulprit() {
  if (ownThread && (ownThread->turn || ownThread->symbol))
    return ownThread;
  auto isBusy = [](const Thread &thread) { return thread.turn && thread.symbol; };
  return std::ranges::count_if(threads, isBusy) == 1 ? findBusiest() : nullptr;
}

/// Returns to only the first thread that dies.
void beginDying() {
  while (isDying.exchange(true))
    pause();
  isSpeaking = true;
  alarm(secondsToSpeak);
}

void onCrash(int number, siginfo_t *info, void *) {
  if (getpid() == watchedProcess && !isSpeaking) {
    beginDying();
    printSymbol(findCulprit());
    auto fault = reinterpret_cast<uintptr_t>(info->si_addr);
    if (number == SIGSEGV && info->si_code > 0 && ownThread &&
        fault + overflowMargin - ownThread->stackEnd < 2 * overflowMargin)
      printLine(stackOverflowLine);
    printStack(__builtin_return_address(0), /*isInterrupted=*/true);
  }
  signal(number, SIG_DFL);
  raise(number);
}

void onExit(int status, void *) {
  if (getpid() != watchedProcess)
    return;
  beginDying();
  llvm::outs().flush();
  std::fflush(nullptr);
  printSymbol(findCulprit());
  printStack(__builtin_return_address(0), /*isInterrupted=*/false);
  // The other threads are still in their passes, and must not see the process taken apart.
  _exit(status);
}

void onGiveUp(int) {
  if (isDying)
    _exit(EXIT_FAILURE);
  if (!suspect) {
    const Thread *busiest = findBusiest();
    suspect = busiest ? busiest->id.load() : watchedProcess;
    printSymbol(busiest);
  }
  if (suspect == gettid()) {
    printStack(__builtin_return_address(0), /*isInterrupted=*/true);
  } else {
    tgkill(getpid(), suspect, giveUpSignal);
    // If this thread went on, it could end the process before the other has spoken.
    sleep(1);
  }
  _exit(EXIT_FAILURE);
}

Thread &enrolThread() {
  if (ownThread)
    return *ownThread;
  ownThread = &threads[threadCount++ % threads.size()];
  ownThread->id = gettid();
  if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void *end = nullptr;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &end, &size);
    pthread_attr_destroy(&attributes);
    ownThread->stackEnd = reinterpret_cast<uintptr_t>(end);
  }
  // A handler cannot run on a stack that has overflowed.
  stack_t stack{.ss_sp = mmap(nullptr, signalStackBytes, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
                .ss_size = signalStackBytes};
  if (stack.ss_sp != MAP_FAILED)
    sigaltstack(&stack, nullptr);
  return *ownThread;
}

} // namespace

void installCrashHandlers() {
  watchedProcess = getpid();
  enrolThread();
  // The first call of each sets something up, which a handler cannot.
  void *frame = nullptr;
  backtrace(&frame, 1);
  llvm::outs();

  struct sigaction action = {};
  action.sa_sigaction = onCrash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    sigaction(number, &action, nullptr);
  signal(giveUpSignal, onGiveUp);
  catchExit();
}

void catchExit() {
  if (watchedProcess)
    on_exit(onExit, nullptr);
}

Work currentWork() {
  const Thread &thread = enrolThread();
  return {thread.symbol, thread.turn};
}

void setCurrentWork(Work work) {
  Thread &thread = enrolThread();
  thread.symbol = work.symbol;
  thread.turn = work.turn;
}

} // namespace passlens::recorder
