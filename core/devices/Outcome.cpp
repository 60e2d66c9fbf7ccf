#include "core/devices/Outcome.h"

#include "core/devices/Lookup.h"
#include "core/ir/SymbolTable.h"
#include "core/support/Errors.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace passlens::devices {
namespace {

llvm::Error checkDevice(const std::string &name, const Report &report) {
  if (findDevice(report, name))
    return llvm::Error::success();
  auto names = llvm::map_range(report.devices, [](const Device &one) { return "@" + one.name; });
  return makeError("there is no device @{0} at this step; it has {1}", name,
                   report.devices.empty() ? "none" : llvm::join(names, ", "));
}

/// By the line of `start`: the ops that come from it. A transfer that was inserted for an op has
/// that op's location, and is not a part of it.
std::map<uint32_t, std::vector<const Placement *>>
groupByOrigin(const Report &report, const ir::Document &start, Origin origin) {
  std::map<uint32_t, std::vector<const Placement *>> groups;
  for (const Placement &placement : report.placements) {
    uint32_t line = origin(placement);
    ir::OpId op = line < start.lineCount() ? start.opAtLine(line) : ir::kNone;
    if (op != ir::kNone && (!llvm::StringRef(placement.op).ends_with(".transfer") ||
                            start.ops[op].name == placement.op))
      groups[line].push_back(&placement);
  }
  return groups;
}

void findMovedBoundaries(Outcome &outcome, const ir::Document &start) {
  auto keyOf = [](const Boundary &one) {
    return std::tuple(one.function, one.isResult, one.index);
  };
  std::map<std::tuple<std::string, bool, uint32_t>, std::string> before;
  for (const Boundary &boundary : outcome.before.boundaries)
    before[keyOf(boundary)] = boundary.device;
  ir::SymbolTable symbols(start);
  for (const Boundary &now : outcome.after.boundaries) {
    auto old = before.find(keyOf(now));
    if (old == before.end() || old->second == now.device)
      continue;
    std::vector<ir::OpId> functions = symbols.find(now.function);
    outcome.moves.push_back({functions.empty() ? ir::kNone : start.ops[functions.front()].firstLine,
                             describe(now) + " of @" + now.function, old->second, now.device,
                             "it has no affinity of its own, so it takes the default device"});
  }
}

} // namespace

llvm::Error check(const Overrides &overrides, const Report &report) {
  for (const auto &[line, device] : overrides.pins) {
    if (llvm::Error error = checkDevice(device, report))
      return error;
    if (!placementAt(report, line))
      return makeError("no op that runs on a device starts on line {0}; choose one of the "
                       "placements of this step",
                       line + 1);
  }
  if (overrides.defaultDevice.empty())
    return llvm::Error::success();
  if (const Device *device = findDevice(report, overrides.defaultDevice);
      device && device->state == DeviceState::Promised)
    return makeError("@{0} is only promised at this step; choose a step that declares it",
                     device->name);
  return checkDevice(overrides.defaultDevice, report);
}

void findMoves(Outcome &outcome, const ir::Document &start, Origin originBefore,
               Origin originAfter) {
  findMovedBoundaries(outcome, start);
  auto before = groupByOrigin(outcome.before, start, originBefore);
  auto after = groupByOrigin(outcome.after, start, originAfter);
  for (const auto &entry : before)
    after.try_emplace(entry.first);
  for (const auto &[line, now] : after) {
    for (auto [old, moved] : llvm::zip_longest(before[line], now)) {
      Move move{line, start.ops[start.opAtLine(line)].name.str()};
      if (old)
        move.from = (*old)->device;
      if (moved) {
        move.to = (*moved)->device;
        move.reason = (*moved)->reasons.front().text;
      }
      if (move.from != move.to)
        outcome.moves.push_back(std::move(move));
    }
  }
}

std::string describeSide(const std::optional<std::string> &device) {
  if (!device)
    return "fused";
  return device->empty() ? "no device" : "@" + *device;
}

} // namespace passlens::devices
