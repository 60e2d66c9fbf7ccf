#include "core/runtime/execution/Crash.h"

#include "core/support/Errors.h"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <unistd.h>

namespace passlens::runtime {

namespace {

constexpr size_t crashStackBytes = size_t(128) << 10;

constexpr std::pair<int, const char *> causes[] = {
    {SIGSEGV,
     "segmentation fault; it used memory that is not its own, as an index out of bounds or "
     "a stack overflow does"},
    {SIGBUS, "bus error; it used memory that does not exist, as happens if its file is cut short"},
    {SIGFPE, "arithmetic fault; it divided an integer by zero, or the lowest integer by -1"},
    {SIGILL, "illegal instruction; it reached a trap, or needs a feature that this CPU lacks"},
    {SIGTRAP, "it reached a trap"},
    {SIGABRT, "it called abort(); the reason, if it gave one, is above"}};

std::atomic<const Activity *> innermost = nullptr;

/// Allocates nothing, since the heap may be what broke.
void say(llvm::StringRef text) {
  for (char c : text) {
    char shown = static_cast<unsigned char>(c) < ' ' ? '?' : c;
    std::ignore = write(STDERR_FILENO, &shown, 1);
  }
}

void onSignal(int number) {
  for (auto [signal, cause] : causes)
    if (signal == number)
      abandonProgram(cause);
}

} // namespace

void abandonProgram(const char *cause) {
  // Several threads may fault in the same kernel.
  static std::atomic_flag reported;
  if (reported.test_and_set())
    while (true)
      pause();
  // What the program printed shows how far it came.
  fflush_unlocked(stdout);
  say("passlens-run: error: the program crashed");
  for (const Activity *activity = innermost; activity; activity = activity->outer) {
    say(activity == innermost ? " in " : ", in ");
    say(activity->kind);
    say(activity->name);
  }
  say(": ");
  say(cause);
  std::ignore = write(STDERR_FILENO, "\n", 1);
  _exit(exitFailure);
}

void reportCrashes() {
  static CrashStack mainStack;
  struct sigaction action = {};
  action.sa_handler = onSignal;
  action.sa_flags = SA_ONSTACK;
  sigfillset(&action.sa_mask);
  for (auto [signal, cause] : causes)
    sigaction(signal, &action, nullptr);
}

CrashStack::CrashStack() : memory(new char[crashStackBytes]) {
  stack_t stack{.ss_sp = memory.get(), .ss_size = crashStackBytes};
  sigaltstack(&stack, nullptr);
}

CrashStack::~CrashStack() {
  stack_t stack{.ss_flags = SS_DISABLE};
  sigaltstack(&stack, nullptr);
}

Activity::Activity(const char *kind, const char *name) : kind(kind), name(name), outer(innermost) {
  innermost.store(this, std::memory_order_release);
}

Activity::~Activity() { innermost.store(outer, std::memory_order_release); }

} // namespace passlens::runtime
