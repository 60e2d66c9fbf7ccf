// The conversation between passlens and its worker, over a socket that passes cannot print to.
//
// The worker reads the module from stdin. It answers a Job with a Plan or a
// Refusal, and then with a StepEvent for each NextStep, the first of which is step 0.
#pragma once

#include "core/worker/Replay.h"
#include "core/worker/StepEvent.h"

#include <csignal>
#include <mutex>
#include <optional>
#include <variant>

namespace passlens {

/// The only argument of a `passlens-opt` that is to be a worker.
constexpr llvm::StringLiteral workerFlag = "--worker";
/// Asks a worker to say where it is, and to end.
constexpr int giveUpSignal = SIGALRM;
/// A worker that crashes or gives up cannot use the socket safely. It prints this and a symbol.
constexpr llvm::StringLiteral stoppedInPrefix = "passlens-opt: stopped in @";

struct Job {
  /// What locations call the module's file.
  std::string name;
  /// Without one, the built-in pipeline runs.
  std::optional<std::string> pipeline;
  std::vector<std::string> devices, passPlugins, dialectPlugins;
  /// Set to look inside the passes. The worker then also sends each Rewrite or, if there are
  /// moments, which rise, the MomentText of each; after the last of those it ends.
  std::optional<std::vector<uint64_t>> moments;
  /// In bytes. With 0 the worker chooses.
  uint64_t memoryLimit = 0;
  /// The passes may neither write files nor start programs.
  bool isConfined = false;
};

struct NextStep {};

struct Plan {
  std::vector<PassInfo> steps;
};

/// The job itself is wrong: a pipeline that does not parse, a plugin that does not load.
struct Refusal {
  std::string reason;
};

/// A Diagnostic is sent as it arises, so that it outlives a crash. Its step repeats it.
using Message =
    std::variant<Job, NextStep, Plan, Refusal, Diagnostic, StepEvent, Rewrite, MomentText>;

/// Both ends block, and neither owns the socket.
class Channel {
public:
  explicit Channel(int socket) : socket(socket) {}

  /// Any thread may send. Nothing happens if the other end has gone.
  void send(const Message &message);
  /// Gives nothing once the other end has gone, or has sent what is not a message.
  std::optional<Message> receive();

private:
  void sendPart(llvm::StringRef part);
  bool receivePart(std::string &part);

  int socket;
  std::mutex sending;
};

} // namespace passlens
