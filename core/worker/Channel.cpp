#include "core/worker/Channel.h"

#include "core/worker/Encoding.h"
#include "core/worker/Json.h"

#include "llvm/Support/Errno.h"

#include <nlohmann/json.hpp>

#include <sys/socket.h>

namespace passlens {
namespace {

/// Far above any real part, and low enough that stray bytes are not taken for a size.
constexpr uint64_t maxPartSize = uint64_t{1} << 36;

/// Calls `transfer` until all of `size` bytes have moved.
template <typename Function, typename Byte>
bool transferAll(Function transfer, int socket, Byte *bytes, size_t size) {
  while (size) {
    ssize_t moved = llvm::sys::RetryAfterSignal(-1, transfer, socket, bytes, size, MSG_NOSIGNAL);
    if (moved <= 0)
      return false;
    bytes += moved;
    size -= moved;
  }
  return true;
}

nlohmann::json describe(const Job &job) {
  nlohmann::json json{{"job", job.name},
                      {"devices", job.devices},
                      {"passPlugins", job.passPlugins},
                      {"dialectPlugins", job.dialectPlugins},
                      {"memoryLimit", job.memoryLimit},
                      {"isConfined", job.isConfined}};
  if (job.pipeline)
    json["pipeline"] = *job.pipeline;
  if (job.moments)
    json["moments"] = *job.moments;
  return json;
}

Job readJob(const nlohmann::json &json) {
  Job job{json.at("job").get<std::string>()};
  if (json.contains("pipeline"))
    job.pipeline = json["pipeline"].get<std::string>();
  if (json.contains("moments"))
    job.moments = json["moments"].get<std::vector<uint64_t>>();
  json.at("devices").get_to(job.devices);
  json.at("passPlugins").get_to(job.passPlugins);
  json.at("dialectPlugins").get_to(job.dialectPlugins);
  json.at("memoryLimit").get_to(job.memoryLimit);
  json.at("isConfined").get_to(job.isConfined);
  return job;
}

nlohmann::json describe(const NextStep &) { return {{"next", true}}; }
nlohmann::json describe(const Plan &plan) { return {{"plan", plan.steps}}; }
nlohmann::json describe(const Refusal &refusal) { return {{"refusal", refusal.reason}}; }
nlohmann::json describe(const Diagnostic &diagnostic) { return {{"diagnostic", diagnostic}}; }
nlohmann::json describe(const Rewrite &rewrite) {
  return {{"rewrite", std::tie(rewrite.pattern, rewrite.op, rewrite.symbol, rewrite.line,
                               rewrite.from, rewrite.to)}};
}
nlohmann::json describe(const MomentText &text) {
  return {{"moment", text.moment}, {"hasCustom", text.custom.has_value()}};
}
nlohmann::json describe(const StepEvent &event) {
  return {{"step", event.info}, {"blobs", event.newBlobs.size()}};
}

} // namespace

// A message is one part in CBOR. A step is followed by parts for its manifest and each blob, and a
// moment by its texts.
void Channel::send(const Message &message) {
  std::string head;
  nlohmann::json::to_cbor(std::visit([](auto &body) { return describe(body); }, message), head);
  std::lock_guard lock(sending);
  sendPart(head);
  if (const auto *event = std::get_if<StepEvent>(&message)) {
    sendPart(encodeManifest(*event));
    for (const std::string &blob : event->newBlobs)
      sendPart(blob);
  } else if (const auto *text = std::get_if<MomentText>(&message)) {
    sendPart(text->generic);
    if (text->custom)
      sendPart(*text->custom);
  }
}

std::optional<Message> Channel::receive() try {
  std::string part;
  if (!receivePart(part))
    return std::nullopt;
  nlohmann::json head = nlohmann::json::from_cbor(part);
  if (head.contains("job"))
    return readJob(head);
  if (head.contains("next"))
    return NextStep{};
  if (head.contains("plan"))
    return Plan{head["plan"].get<std::vector<PassInfo>>()};
  if (head.contains("refusal"))
    return Refusal{head["refusal"].get<std::string>()};
  if (head.contains("diagnostic"))
    return head["diagnostic"].get<Diagnostic>();
  if (head.contains("rewrite")) {
    const nlohmann::json &fields = head["rewrite"];
    return Rewrite{fields.at(0), fields.at(1), fields.at(2),
                   fields.at(3), fields.at(4), fields.at(5)};
  }
  if (head.contains("moment")) {
    MomentText text{head["moment"].get<uint64_t>()};
    if (!receivePart(text.generic) ||
        (head.at("hasCustom").get<bool>() && !receivePart(text.custom.emplace())))
      return std::nullopt;
    return text;
  }

  StepEvent event{head.at("step").get<StepInfo>()};
  if (!receivePart(part) || !decodeManifest(part, event))
    return std::nullopt;
  for (auto left = head.at("blobs").get<size_t>(); left; --left)
    if (!receivePart(event.newBlobs.emplace_back()))
      return std::nullopt;
  return event;
} catch (const nlohmann::json::exception &) {
  return std::nullopt;
}

void Channel::sendPart(llvm::StringRef part) {
  uint64_t size = part.size();
  if (transferAll(::send, socket, reinterpret_cast<const char *>(&size), sizeof size))
    transferAll(::send, socket, part.begin(), size);
}

bool Channel::receivePart(std::string &part) {
  uint64_t size = 0;
  if (!transferAll(::recv, socket, reinterpret_cast<char *>(&size), sizeof size) ||
      size > maxPartSize)
    return false;
  part.resize(size);
  return transferAll(::recv, socket, part.data(), size);
}

} // namespace passlens
