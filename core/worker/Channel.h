// The conversation between passlens and its worker, over a socket that passes cannot print to.
//
// The worker reads the module from stdin and the job from its flags. It answers with a Plan or a
// Refusal, and then with a StepEvent for each NextStep, the first of which is step 0.
#pragma once

#include "core/worker/StepEvent.h"

#include <mutex>
#include <optional>
#include <variant>

namespace passlens {

struct NextStep {};

struct Plan {
  std::vector<PassInfo> steps;
};

/// The job itself is wrong: a pipeline that does not parse, a plugin that does not load.
struct Refusal {
  std::string reason;
};

/// A Diagnostic is sent as it arises, so that it outlives a crash. Its step repeats it.
using Message = std::variant<NextStep, Plan, Refusal, Diagnostic, StepEvent>;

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
