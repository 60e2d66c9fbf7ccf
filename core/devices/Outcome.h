// What moves if an op is pinned, or another device is the default.
#pragma once

#include "core/devices/Devices.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace passlens::devices {

struct Move {
  /// The op as it stands at the outcome's step.
  uint32_t line = 0;
  std::string op;
  /// Absent where it is erased; empty where it has no one device.
  std::optional<std::string> from, to;
  std::string reason;
};

struct Outcome {
  /// The step that was changed.
  size_t step = 0;
  /// No pass ran: IREE's rules were applied to the step's IR.
  bool inferred = false;
  /// How it was found, as a sentence without its full stop.
  std::string method;
  Report before, after;
  std::vector<Move> moves;
};

/// Fails unless `report` has the ops and the devices that `overrides` names.
llvm::Error check(const Overrides &overrides, const Report &report);

/// Gives the line of `start` that an op comes from, or kNone.
using Origin = llvm::function_ref<uint32_t(const Placement &)>;
/// Fills in `moves` from `before` and `after`, which both descend from `start`.
void findMoves(Outcome &outcome, const ir::Document &start, Origin originBefore,
               Origin originAfter);

/// "@a", "no device" or "erased".
std::string describeSide(const std::optional<std::string> &device);

} // namespace passlens::devices
