// The assembly, SPIR-V or PTX of a program. Making it needs no device.
#pragma once

#include "core/sources/Session.h"

#include <stop_token>

namespace passlens::catalog {

/// The code of one function.
struct Listing {
  std::string name;
  /// `assembly`, `spirv` or `ptx`
  std::string language;
  /// It runs on a device, and is not part of the host's code.
  bool isKernel = false;
  std::string text;

  /// "Assembly", "SPIR-V" or "PTX"
  llvm::StringRef languageName() const;
  /// What starts a comment in it.
  llvm::StringRef commentStart() const;
};

/// Compiles the IR of `step`, which must be in the LLVM dialect once `pipeline` has run on it.
/// Kernels come first. Plugins are those of `flags`.
llvm::Expected<std::vector<Listing>> listMachineCode(const Step &step, llvm::StringRef pipeline,
                                                     const SourceOptions &flags,
                                                     const std::stop_token &stop = {});

} // namespace passlens::catalog
