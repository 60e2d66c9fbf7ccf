// The devices of one snapshot, and what is placed on them. Lines count from 0; names have no `@`.
#pragma once

#include "core/ir/Document.h"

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
};

struct Placement {
  uint32_t line = 0;
  std::string op;
  /// The function around it.
  std::string function;
  /// Empty if the op is unplaced or ambiguous; the reasons then say which.
  std::string device;
  std::vector<Reason> reasons;
  /// The IR does not state the device: it is derived from the placement rules.
  bool inferred = false;
};

/// The affinity of a function's argument or result.
struct Boundary {
  uint32_t line = 0;
  std::string function;
  bool isResult = false;
  uint32_t index = 0;
  std::string device;
};

struct Transfer {
  uint32_t line = 0;
  std::string op;
  /// Empty where unknown.
  std::string from;
  std::string to;
  /// Absent if it depends on run-time values.
  std::optional<uint64_t> bytes;
};

struct Report {
  std::vector<Device> devices;
  /// Why the default is the default, or why there is none: a sentence without its full stop.
  std::string defaultReason;
  std::vector<Boundary> boundaries;
  /// Of host ops, in text order.
  std::vector<Placement> placements;
  std::vector<Transfer> transfers;
};

Report analyze(const ir::Document &document);

/// What a step did to the devices and placements, as sentences without full stops.
std::vector<std::string> describeChanges(const Report &before, const Report &after);

/// Such as "local #1 (embedded-elf-x86_64)" or "the same as @cpu".
std::string describe(const Target &target);
/// Such as "vulkan, else local".
std::string describe(llvm::ArrayRef<Target> targets);
/// "promised", "requested", "declared" or "initialized".
llvm::StringRef describe(DeviceState state);

} // namespace passlens::devices
