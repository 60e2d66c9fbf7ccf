#include "core/devices/Lookup.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace passlens::devices {

const Device *findDevice(const Report &report, llvm::StringRef name) {
  auto found =
      llvm::find_if(report.devices, [&](const Device &device) { return device.name == name; });
  return found == report.devices.end() ? nullptr : &*found;
}

const Placement *placementAt(const Report &report, uint32_t line) {
  auto found = llvm::partition_point(
      report.placements, [&](const Placement &placement) { return placement.line < line; });
  return found != report.placements.end() && found->line == line ? &*found : nullptr;
}

const Placement *findUnplaced(const Report &report) {
  auto found = llvm::find_if(report.placements, std::mem_fn(&Placement::lacksDevice));
  return found == report.placements.end() ? nullptr : &*found;
}

std::vector<Link> chainOf(const Report &report, const Placement &placement) {
  std::vector<Link> chain;
  llvm::DenseSet<uint32_t> visited;
  const Placement *next = &placement;
  while (next && visited.insert(next->line).second) {
    chain.push_back({next->line, next, &next->reasons.front()});
    next = placementAt(report, next->reasons.front().line);
  }
  const std::vector<Reason> &last = chain.back().placement->reasons;
  if (!next && last.size() > 1)
    chain.push_back({last.back().line == ir::kNone ? last.front().line : last.back().line, nullptr,
                     &last.back()});
  return chain;
}

} // namespace passlens::devices
