#include "core/devices/Outcome.h"

#include "core/devices/Lookup.h"
#include "core/ir/SymbolTable.h"
#include "core/support/Errors.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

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
using Groups = std::map<uint32_t, std::vector<const Placement *>>;
Groups groupByOrigin(const Report &report, const ir::Document &start, Origin origin) {
  Groups groups;
  for (const Placement &placement : report.placements) {
    uint32_t line = origin(placement);
    ir::OpId op = line < start.lineCount() ? start.opAtLine(line) : ir::kNone;
    if (op != ir::kNone && (!llvm::StringRef(placement.op).ends_with(".transfer") ||
                            start.ops[op].name == placement.op))
      groups[line].push_back(&placement);
  }
  return groups;
}

/// An op that is missing from `groups` has been fused into the first of its users that is there.
const Placement *findFusedInto(const Groups &groups, const ir::Document &start, ir::OpId op) {
  constexpr size_t kMaxVisited = 256;
  llvm::SetVector<ir::OpId> reached;
  reached.insert(op);
  for (size_t next = 0; next < std::min(reached.size(), kMaxVisited); ++next) {
    const ir::Op &user = start.ops[reached[next]];
    if (user.name.ends_with(".transfer"))
      continue;
    if (auto found = groups.find(user.firstLine); found != groups.end())
      return found->second.back();
    for (ir::RefId result : start.refsOf(reached[next]))
      if (start.refs[result].kind == ir::RefKind::ValueDefinition)
        for (ir::RefId use : start.usesOf(start.refs[result].target))
          if (start.refs[use].op != ir::kNone && reached.size() < kMaxVisited)
            reached.insert(start.refs[use].op);
  }
  return nullptr;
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
  Groups before = groupByOrigin(outcome.before, start, originBefore);
  Groups after = groupByOrigin(outcome.after, start, originAfter);
  std::set<uint32_t> lines;
  for (const auto &entry : llvm::concat<Groups::value_type>(before, after))
    lines.insert(entry.first);
  for (uint32_t line : lines) {
    ir::OpId op = start.opAtLine(line);
    auto partsIn = [&](const Groups &groups) {
      auto found = groups.find(line);
      return found == groups.end() ? std::vector{findFusedInto(groups, start, op)} : found->second;
    };
    std::vector<const Placement *> olds = partsIn(before), news = partsIn(after);
    // The side with fewer parts has fused the others into its last.
    for (size_t part = 0; part < std::max(olds.size(), news.size()); ++part) {
      const Placement *old = olds[std::min(part, olds.size() - 1)];
      const Placement *now = news[std::min(part, news.size() - 1)];
      Move move{line, start.ops[op].name.str()};
      if (old)
        move.from = old->device;
      if (now) {
        move.to = now->device;
        move.reason =
            after.contains(line) ? now->reasons.front().text : "it is fused into its user";
      }
      const Move *last = outcome.moves.empty() ? nullptr : &outcome.moves.back();
      if (move.from != move.to && !(last && std::tie(last->line, last->from, last->to) ==
                                                std::tie(line, move.from, move.to)))
        outcome.moves.push_back(std::move(move));
    }
  }
}

std::string describeSide(const std::optional<std::string> &device) {
  if (!device)
    return "erased";
  return device->empty() ? "no device" : "@" + *device;
}

} // namespace passlens::devices
