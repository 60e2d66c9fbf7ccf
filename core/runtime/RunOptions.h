#pragma once

#include "core/runtime/verify/Verification.h"

#include <string>
#include <vector>

namespace passlens::runtime {

/// What to do with a compiled program. Each member is the flag of the same name.
struct RunOptions {
  /// May be empty if the program has only one public function, or one named `main`.
  std::string function;
  /// Each as `2x2xf32=1,2,3,4`, `4xi32=7`, `@x.npy` or, for a scalar, `1.5`.
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::vector<std::string> expected;
  std::vector<std::string> libraries;
  /// The tolerances for `expected`.
  double atol = 1e-4;
  double rtol = 0;
  /// 0 means one for each core that the process may use.
  unsigned threads = 0;
  /// Fill the arguments that `inputs` does not cover with repeatable random numbers.
  bool randomInputs = false;
  bool tests = false;
  bool benchmark = false;
  bool timeline = false;
  /// Only list the public functions.
  bool list = false;
  bool json = false;
  /// For a program that was built `withReferences`.
  VerifyOptions verify;
};

} // namespace passlens::runtime
