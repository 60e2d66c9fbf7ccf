#pragma once

#include "core/support/Descriptor.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <csignal>
#include <future>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>

namespace passlens {

struct ExitStatus {
  int code = 0;
  /// The signal that ended the process, or 0.
  int signal = 0;

  bool succeeded() const { return code == 0 && signal == 0; }
  /// "exited with status 3" or "was ended by signal 11 (Segmentation fault)".
  std::string describe() const;
};

/// Where a child's stdout or stderr goes.
enum class Stream {
  Capture,
  /// To the same stream of ours.
  Inherit,
  /// To wherever the other one goes, keeping the order of the two.
  Merge,
  /// To our stderr.
  Aside,
};

struct ProcessOptions {
  Stream output = Stream::Capture;
  Stream errors = Stream::Capture;
  /// All of the child's stdin.
  llvm::StringRef input;
  /// It reads our stdin instead.
  bool inheritInput = false;
  /// A descriptor of ours that the child gets as `ChildProcess::passedDescriptor`.
  int descriptor = -1;
};

/// A program in a process group of its own. It is killed when this is destroyed and when our
/// process dies, and whatever it started is killed when it ends.
class ChildProcess {
public:
  static constexpr int passedDescriptor = 3;

  static llvm::Expected<std::unique_ptr<ChildProcess>> start(llvm::StringRef program,
                                                             llvm::ArrayRef<std::string> arguments,
                                                             const ProcessOptions &options);
  ~ChildProcess() { kill(); }

  /// Returns at once, and may be called from any thread.
  void kill(int signal = SIGKILL);
  ExitStatus wait() const { return ended.get(); }

  /// The read ends of the captured streams. They never block.
  Descriptor output, errors;

private:
  ChildProcess() = default;
  ExitStatus reap(pid_t child);

  std::mutex mutex;
  pid_t group = 0;
  std::shared_future<ExitStatus> ended;
  std::jthread parent;
};

/// Appends what `pipe` holds now, and closes it at its end. Gives the number of bytes read.
size_t readAvailable(Descriptor &pipe, std::string &into);

struct ProcessResult {
  ExitStatus status;
  std::string output, errors;
};

/// Runs a program to its end. A stop request kills it at once. Fails only if it cannot start.
llvm::Expected<ProcessResult> runProcess(llvm::StringRef program,
                                         llvm::ArrayRef<std::string> arguments,
                                         const ProcessOptions &options = {},
                                         const std::stop_token &stop = {});

} // namespace passlens
