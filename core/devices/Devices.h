// The devices of one snapshot, and what is placed on them. Lines count from 0; names have no `@`.
#pragma once

#include "core/ir/Document.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace passlens::devices {

enum class TargetKind : uint8_t {
  Target,   ///< The first runtime device with this id that loads one of the formats.
  Alias,    ///< Shorthand that a later pass expands to a target.
  Ordinal,  ///< The runtime's device of this number.
  Fallback, ///< Whatever another device global holds.
};

struct Executable {
  /// `llvm-cpu`; empty once only the format is left in the IR.
  std::string backend;
  std::string format;
};

/// One way to find a device at run time.
struct Target {
  TargetKind kind = TargetKind::Target;
  /// `local` or `vulkan`, say; for a fallback, the other global.
  std::string id;
  std::optional<int64_t> ordinal;
  std::vector<Executable> executables;
};

enum class DeviceState : uint8_t {
  Promised,    ///< Affinities name it, but nothing declares it yet.
  Requested,   ///< An entry of `hal.device.targets`.
  Declared,    ///< A global, with its targets as its initial value.
  Initialized, ///< A global that code fills in at start-up.
};

struct Device {
  std::string name;
  DeviceState state = DeviceState::Declared;
  uint32_t line = ir::kNone;
  /// In the order in which they are tried.
  std::vector<Target> targets;
  bool isDefault = false;
};

/// One link in the chain from an op to the cause of its placement.
struct Reason {
  std::string text;
  /// The line to go to, or kNone.
  uint32_t line = ir::kNone;
  /// The IR neither states nor records it: it is derived from IREE's rules.
  bool inferred = false;
};

struct Placement {
  uint32_t line = 0;
  std::string op;
  /// The kernel or function that it calls, or the global that it is. May be empty.
  std::string symbol;
  /// The function around it.
  std::string function;
  /// Empty if the op is unplaced or ambiguous; the reasons then say which.
  std::string device;
  /// The next link towards the cause and, if that is another, the cause. Never empty.
  std::vector<Reason> reasons;
  /// The IR does not state the device: it is derived from the placement rules.
  bool inferred = false;
  /// The devices that the rules give, if the IR prints another.
  std::vector<std::string> derived;

  /// Unplaced or ambiguous. An op that states a choice of devices is neither.
  bool lacksDevice() const { return device.empty() && inferred; }
};

/// The affinity of a function's argument or result.
struct Boundary {
  uint32_t line = 0;
  std::string function;
  bool isResult = false;
  uint32_t index = 0;
  std::string device;
};

enum class Waste : uint8_t {
  None,
  SameDevice,
  RoundTrip, ///< It brings data back, unchanged, to a device that it was copied from.
};

struct Transfer {
  uint32_t line = 0;
  std::string op;
  /// Empty where unknown, and for the host's memory.
  std::string from;
  std::string to;
  /// Absent if it depends on run-time values.
  std::optional<uint64_t> bytes;
  bool fromHost = false;
  bool toHost = false;
  Waste waste = Waste::None;
  /// For a round trip: the line of the transfer that took the data away.
  uint32_t outboundLine = ir::kNone;
};

/// All transfers from one place to another.
struct Route {
  /// The first of them, by its index.
  size_t first = 0;
  size_t count = 0;
  /// Of those whose size is known.
  uint64_t bytes = 0;
  size_t unsized = 0;
  size_t roundTrips = 0;
};

struct Report {
  std::vector<Device> devices;
  /// Why the default is the default, or why there is none: a sentence without its full stop.
  std::string defaultReason;
  std::vector<Boundary> boundaries;
  /// Of host ops, in text order.
  std::vector<Placement> placements;
  std::vector<Transfer> transfers;
  std::vector<Route> routes;
  /// By ir::ValueId: the index of the one device that holds it or that it is, or kNone.
  std::vector<uint32_t> values;
};

/// Choices to try in the place of those that the IR makes.
struct Overrides {
  /// By the line of an op: its device.
  std::map<uint32_t, std::string> pins;
  /// Empty to keep the default device.
  std::string defaultDevice;
};

Report analyze(const ir::Document &document, const Overrides &overrides = {});

/// What a step did to the devices and placements, as sentences without full stops.
std::vector<std::string> describeChanges(const Report &before, const Report &after);

/// Such as "local #1 (embedded-elf-x86_64)" or "the same as @cpu".
std::string describe(const Target &target);
/// Such as "vulkan, else local".
std::string describe(llvm::ArrayRef<Target> targets);
/// "promised", "requested", "declared" or "initialized".
llvm::StringRef describe(DeviceState state);
/// "@a", "the host" or "?".
std::string describeEnd(const std::string &device, bool isHost);
/// Such as "same device"; empty for a transfer that is needed.
std::string describeWaste(const Transfer &transfer);
std::string describeWaste(const Report &report, const Route &route);
/// Such as "argument 0".
std::string describe(const Boundary &boundary);
/// Such as "flow.dispatch @kernel".
std::string describe(const Placement &placement);

} // namespace passlens::devices
