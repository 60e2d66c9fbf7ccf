#pragma once

#include "core/runtime/devices/Devices.h"
#include "core/runtime/execution/Libraries.h"
#include "core/runtime/include/passlens/CustomCall.h"

#include <cstddef>

namespace passlens::runtime {
class Verifier;
} // namespace passlens::runtime

/// The runtime's side of the calls that one program gets. Generated code only passes it along.
struct PasslensContext {
  /// Memory for one value in its LLVM form.
  using Slot = std::vector<std::max_align_t>;

  PasslensContext(passlens::runtime::Devices &devices, passlens::runtime::Libraries &libraries)
      : devices(devices), libraries(libraries) {}

  /// Keeps the first error of a call, since later ones follow from it. Gives false.
  bool fail(std::string message) {
    if (!error)
      error = std::move(message);
    return false;
  }
  /// Gives whether there was no error.
  bool check(llvm::Error outcome) { return !outcome || fail(toString(std::move(outcome))); }

  passlens::runtime::Devices &devices;
  passlens::runtime::Libraries &libraries;
  /// Null unless dispatches are being verified.
  passlens::runtime::Verifier *verifier = nullptr;

  // Of the call under way.
  std::vector<Slot> results;
  std::optional<std::string> error;

  // Of all calls so far. A check in a loop can fail without end, so not every message is kept.
  static constexpr size_t mostCheckMessages = 100;
  std::vector<std::string> checkMessages;
  uint64_t checksFailed = 0;
  uint64_t checksRun = 0;
  uint64_t dispatchesRun = 0;
};
