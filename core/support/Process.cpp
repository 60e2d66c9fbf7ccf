#include "core/support/Process.h"

#include "core/support/Errors.h"

#include "llvm/Support/Errno.h"

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

namespace passlens {
namespace {

using llvm::sys::RetryAfterSignal;

/// For each of the child's first descriptors, the one of ours that it becomes, or -1.
using DescriptorMap = std::array<int, ChildProcess::passedDescriptor + 1>;

bool makePipe(Descriptor &readEnd, Descriptor &writeEnd) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return false;
  readEnd = Descriptor(ends[0]);
  writeEnd = Descriptor(ends[1]);
  return fcntl(readEnd.get(), F_SETFL, O_NONBLOCK) == 0;
}

/// A file in memory, so that the child reads at its own pace and we never wait to write.
Descriptor makeInput(llvm::StringRef content) {
  Descriptor file(memfd_create("input", MFD_CLOEXEC));
  for (size_t done = 0; file && done < content.size();) {
    ssize_t written = pwrite(file.get(), content.data() + done, content.size() - done, done);
    if (written < 0)
      return {};
    done += written;
  }
  return file;
}

/// A pipe of which we hold both ends. When one is closed, as happens however we die, the kernel
/// signals the owner of the other. That reaches a whole process group, where the parent's death
/// signal reaches only the child.
struct Lifeline {
  /// Called in the child, which shares the two descriptions until it execs.
  void killOwnGroupOnClose() const {
    for (const Descriptor &end : ends) {
      fcntl(end.get(), F_SETOWN, -getpid());
      fcntl(end.get(), F_SETSIG, SIGKILL);
      fcntl(end.get(), F_SETFL, O_ASYNC);
    }
  }

  std::array<Descriptor, 2> ends;
};

/// Runs between fork and exec, where only async-signal-safe calls are allowed.
[[noreturn]] void becomeProgram(char *const *argv, DescriptorMap map, pid_t parent,
                                const Lifeline &lifeline, int report) {
  setpgid(0, 0);
  lifeline.killOwnGroupOnClose();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(EXIT_FAILURE);
  // Its group is not the terminal's foreground one, which must not stop it from printing.
  signal(SIGTTOU, SIG_IGN);
  signal(SIGPIPE, SIG_DFL);
  // Move everything out of the way first: a source may have the number of another's target.
  report = fcntl(report, F_DUPFD_CLOEXEC, map.size());
  for (int &source : map)
    source = source < 0 ? -1 : fcntl(source, F_DUPFD_CLOEXEC, map.size());
  for (size_t target = 0; target < map.size(); ++target)
    if (map[target] >= 0)
      dup2(map[target], target);
  execvp(argv[0], argv);
  int cause = errno;
  std::ignore = write(report, &cause, sizeof cause);
  _exit(EXIT_FAILURE);
}

} // namespace

std::string ExitStatus::describe() const {
  if (signal)
    return llvm::formatv("was ended by signal {0} ({1})", signal, strsignal(signal));
  return llvm::formatv("exited with status {0}", code);
}

llvm::Expected<std::unique_ptr<ChildProcess>>
ChildProcess::start(llvm::StringRef program, llvm::ArrayRef<std::string> arguments,
                    const ProcessOptions &options) {
  auto cannotStart = [&](int cause) {
    return makeError("cannot start '{0}': {1}", program, llvm::sys::StrError(cause));
  };
  std::unique_ptr<ChildProcess> child(new ChildProcess);
  Descriptor input = makeInput(options.input), output, errors, report, reportEnd;
  Lifeline lifeline;
  if (!input || !makePipe(lifeline.ends[0], lifeline.ends[1]) || !makePipe(report, reportEnd) ||
      fcntl(report.get(), F_SETFL, 0) != 0 ||
      (options.output == Stream::Capture && !makePipe(child->output, output)) ||
      (options.errors == Stream::Capture && !makePipe(child->errors, errors)))
    return cannotStart(errno);
  DescriptorMap map{options.inheritInput ? STDIN_FILENO : input.get(),
                    output ? output.get() : STDOUT_FILENO, errors ? errors.get() : STDERR_FILENO,
                    options.descriptor};
  if (options.output == Stream::Aside)
    map[STDOUT_FILENO] = STDERR_FILENO;
  if (options.output == Stream::Merge)
    map[STDOUT_FILENO] = map[STDERR_FILENO];
  if (options.errors == Stream::Merge)
    map[STDERR_FILENO] = map[STDOUT_FILENO];

  std::vector<std::string> words{program.str()};
  llvm::append_range(words, arguments);
  std::vector<char *> argv(words.size() + 1);
  llvm::transform(words, argv.begin(), [](std::string &word) { return word.data(); });

  // The death signal comes when the thread that forked ends, so that thread must outlast the child.
  std::promise<int> forked;
  std::future<int> forkError = forked.get_future();
  std::promise<ExitStatus> status;
  child->ended = status.get_future();
  child->parent = std::jthread([&, self = child.get(), lifeline = std::move(lifeline),
                                forked = std::move(forked), status = std::move(status)]() mutable {
    pid_t parent = getpid(), pid = fork();
    if (pid == 0)
      becomeProgram(argv.data(), map, parent, lifeline, reportEnd.get());
    self->group = std::max(pid, 0);
    forked.set_value(pid < 0 ? errno : 0);
    if (pid > 0)
      status.set_value(self->reap(pid));
  });
  int cause = forkError.get();
  reportEnd = {};
  if (cause || RetryAfterSignal(-1, read, report.get(), &cause, sizeof cause) > 0)
    return cannotStart(cause);
  return child;
}

ExitStatus ChildProcess::reap(pid_t child) {
  // Until it is reaped its number cannot be reused, so killing its group is safe.
  siginfo_t info{};
  RetryAfterSignal(-1, waitid, P_PID, child, &info, WEXITED | WNOWAIT);
  kill();
  std::lock_guard lock(mutex);
  group = 0;
  waitpid(child, nullptr, 0);
  if (info.si_code == CLD_EXITED)
    return {.code = info.si_status};
  return {.signal = info.si_status};
}

void ChildProcess::kill(int signal) {
  std::lock_guard lock(mutex);
  if (group)
    killpg(group, signal);
}

size_t readAvailable(Descriptor &pipe, std::string &into) {
  if (!pipe)
    return 0;
  // One read of a pipe's whole capacity: a child that prints without end cannot hold us here.
  std::vector<char> buffer(fcntl(pipe.get(), F_GETPIPE_SZ));
  ssize_t count = RetryAfterSignal(-1, read, pipe.get(), buffer.data(), buffer.size());
  if (count > 0) {
    into.append(buffer.data(), count);
    return count;
  }
  if (count == 0 || errno != EAGAIN)
    pipe = {};
  return 0;
}

llvm::Expected<ProcessResult> runProcess(llvm::StringRef program,
                                         llvm::ArrayRef<std::string> arguments,
                                         const ProcessOptions &options,
                                         const std::stop_token &stop) {
  auto started = ChildProcess::start(program, arguments, options);
  if (!started)
    return started.takeError();
  ChildProcess &child = **started;
  std::stop_callback onStop(stop, [&] { child.kill(); });
  ProcessResult result;
  while (child.output || child.errors) {
    std::array<pollfd, 2> pipes{{{child.output.get(), POLLIN}, {child.errors.get(), POLLIN}}};
    poll(pipes.data(), pipes.size(), -1);
    readAvailable(child.output, result.output);
    readAvailable(child.errors, result.errors);
  }
  result.status = child.wait();
  return result;
}

} // namespace passlens
