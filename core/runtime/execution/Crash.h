// Turns a crash in generated code into a message that says what was running.
#pragma once

#include <memory>

namespace passlens::runtime {

/// From now on, a fatal signal prints an error and ends the process with `exitFailure`.
void reportCrashes();

/// Ends the process as a crash does, for a fault from which the program cannot be made to return.
[[noreturn]] void abandonProgram(const char *cause);

/// Lets the thread that holds it report an overflow of its own stack.
class CrashStack {
public:
  CrashStack();
  ~CrashStack();

private:
  std::unique_ptr<char[]> memory;
};

/// While it lives, a crash is said to be "in `kind``name`". Only the main thread makes these.
class Activity {
public:
  Activity(const char *kind, const char *name);
  ~Activity();
  Activity(const Activity &) = delete;

  const char *const kind;
  const char *const name;
  const Activity *const outer;
};

} // namespace passlens::runtime
