#include "core/trace/StepRow.h"

#include "core/trace/Pack.h"
#include "core/worker/Encoding.h"
#include "core/worker/Json.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

constexpr size_t fullBytes = 48 << 10;

bool decodeStep(const nlohmann::json &json, llvm::StringRef manifest, StepEvent &event) {
  json.get_to(event.info);
  if (json.contains("changed"))
    event.changed = json.at("changed").get<bool>();
  return decodeManifest(manifest, event);
}

} // namespace

void StepRow::add(const StepEvent &event) {
  nlohmann::json json = event.info;
  if (event.changed)
    json["changed"] = *event.changed;
  infos += (infos.empty() ? "" : ",") + dumpJson(json);
  manifestBytes += manifests.emplace_back(encodeManifest(event)).size();
}

bool StepRow::isFull() const { return infos.size() + manifestBytes >= fullBytes; }

StepRow StepRow::next() const {
  StepRow row;
  row.id = id + manifests.size();
  return row;
}

std::string StepRow::infoFrame() const { return compress("[" + infos + "]"); }

std::string StepRow::manifestFrame() const { return compress(Pack::join(manifests)->bytes()); }

std::vector<StepEvent> StepRow::decode(llvm::StringRef infoFrame,
                                       llvm::StringRef manifestFrame) try {
  nlohmann::json infos = nlohmann::json::parse(decompressListing(infoFrame).value_or(""));
  std::string bytes = decompressListing(manifestFrame).value_or("");
  std::vector<StepEvent> events;
  // A row of format 1 holds one step.
  if (!infos.is_array())
    return decodeStep(infos, bytes, events.emplace_back()) ? events : std::vector<StepEvent>();

  std::shared_ptr<const Pack> manifests = Pack::parse(std::move(bytes));
  for (const nlohmann::json &info : infos) {
    std::string manifest;
    if (!manifests || !manifests->read(events.size(), manifest) ||
        !decodeStep(info, manifest, events.emplace_back()))
      return {};
  }
  return events;
} catch (const nlohmann::json::exception &) {
  return {};
}

} // namespace passlens
