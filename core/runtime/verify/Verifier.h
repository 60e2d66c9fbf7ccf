#pragma once

#include "core/runtime/devices/Devices.h"
#include "core/runtime/verify/Site.h"
#include "core/runtime/verify/Verification.h"

namespace passlens::runtime {

/// Runs each dispatch on its device and on a plain kernel, and compares the two.
class Verifier {
public:
  explicit Verifier(VerifyOptions options);

  /// Says what the next dispatch is to be compared with. `kernel` is a `Kernel` of Abi.h.
  void announce(Site site, const void *kernel) { next = {std::move(site), kernel}; }

  /// Leaves the reference's results in the device's buffers, so that errors do not compound. A
  /// fault is recorded in `outcome`, and is also an error, to stop the program.
  llvm::Error dispatch(Devices &devices, Device &device, const Dispatch &dispatch);

  Verification outcome;

private:
  const VerifyOptions options;
  /// It has no thread but the caller's, whose rounding mode and exception flags therefore apply.
  std::unique_ptr<Device> host;
  std::optional<std::pair<Site, const void *>> next;
};

} // namespace passlens::runtime
