#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace passlens::runtime {

/// A machine, as LLVM names its parts.
struct Machine {
  std::string triple;
  llvm::StringMap<bool> features;

  static Machine host();
  /// What code for `cpu` may use, once `changes` such as `+avx2,-fma` are applied.
  static Machine target(llvm::StringRef triple, llvm::StringRef cpu, llvm::StringRef changes);
};

/// Fails, naming what is missing, unless `host` can execute code that was made for `target`.
llvm::Error checkCanExecute(const Machine &host, const Machine &target);

} // namespace passlens::runtime
