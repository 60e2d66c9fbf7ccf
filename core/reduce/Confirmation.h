#pragma once

#include "core/reduce/Case.h"

namespace passlens::reduce {

struct Confirmation {
  enum class Answer { Reproduces, Differs, Unknown } answer = Answer::Unknown;
  /// What came of running it, or why it could not be run.
  std::string reason;

  /// Such as "It reproduces: 'cse' crashed."
  std::string str() const;
};

/// Runs the case in a new worker, and tells whether it ends as `recorded` did.
Confirmation confirm(const Case &tried, const Step &recorded, const std::stop_token &stop = {});

/// Writes the reproducer of one step, and then confirms it. It never replaces one of the inputs.
llvm::Expected<Confirmation> exportReproducer(const Origin &origin, size_t step,
                                              llvm::StringRef path,
                                              const std::stop_token &stop = {});

} // namespace passlens::reduce
