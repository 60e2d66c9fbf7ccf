#include "core/devices/Devices.h"

#include "core/devices/Declarations.h"
#include "core/devices/Transfers.h"
#include "core/ir/SymbolTable.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace passlens::devices {

Report analyze(const ir::Document &document, const Overrides &overrides) {
  Report report;
  findDevices(document, report);
  if (report.devices.empty())
    return report;
  if (!overrides.defaultDevice.empty()) {
    for (Device &device : report.devices)
      device.isDefault = device.name == overrides.defaultDevice;
    report.defaultReason = "you chose it";
  }
  std::vector<ir::OpId> hostOps = findHostOps(document);
  Placer placer(document, hostOps, report, overrides);
  TransferReader transfers(document, placer, report);
  ir::SymbolTable symbols(document);
  for (ir::OpId op : hostOps) {
    if (!document.ops[op].symbol.empty())
      llvm::append_range(report.boundaries, readBoundaries(document, op));
    std::optional<Placement> placement = placer.place(op);
    if (!placement)
      continue;
    if (const ir::OutlineEntry *function = symbols.entryAround(op); function && function->op != op)
      placement->function = function->name;
    transfers.read(op, *placement);
    report.placements.push_back(std::move(*placement));
  }
  report.values = placer.placeValues();
  return report;
}

std::string describe(const Target &target) {
  std::string ordinal = target.ordinal ? " #" + std::to_string(*target.ordinal) : "";
  if (target.kind == TargetKind::Fallback)
    return "the same as @" + target.id;
  if (target.kind == TargetKind::Ordinal)
    return "the runtime's device" + ordinal;
  std::vector<llvm::StringRef> formats;
  formats.reserve(target.executables.size());
  for (const Executable &executable : target.executables)
    formats.emplace_back(executable.format);
  return target.id + ordinal + (formats.empty() ? "" : " (" + llvm::join(formats, ", ") + ")");
}

std::string describe(llvm::ArrayRef<Target> targets) {
  return llvm::join(llvm::map_range(targets, [](const Target &target) { return describe(target); }),
                    ", else ");
}

llvm::StringRef describe(DeviceState state) {
  static constexpr std::array kNames = {"promised", "requested", "declared", "initialized"};
  return kNames[static_cast<size_t>(state)];
}

std::string describeEnd(const std::string &device, bool isHost) {
  if (isHost)
    return "the host";
  return device.empty() ? "?" : "@" + device;
}

std::string describeWaste(const Transfer &transfer) {
  if (transfer.waste == Waste::RoundTrip)
    return "round trip: it left on line " + std::to_string(transfer.outboundLine + 1);
  return transfer.waste == Waste::SameDevice ? "same device" : "";
}

std::string describeWaste(const Report &report, const Route &route) {
  if (route.roundTrips == 0)
    return describeWaste(report.transfers[route.first]);
  return std::to_string(route.roundTrips) +
         (route.roundTrips == 1 ? " round trip" : " round trips");
}

std::string describe(const Boundary &boundary) {
  return (boundary.isResult ? "result " : "argument ") + std::to_string(boundary.index);
}

std::string describe(const Placement &placement) {
  return placement.symbol.empty() ? placement.op : placement.op + " @" + placement.symbol;
}

} // namespace passlens::devices
