// What tests each kind of breakpoint.
#pragma once

#include "core/debug/Breakpoints.h"

namespace passlens::debug {

class Condition {
public:
  virtual ~Condition() = default;

  /// Takes in the steps up to the one before the first that is to be tested.
  virtual llvm::Error startAfter(StepRange steps) { return test(*steps.back()).takeError(); }
  /// Is given each step in turn.
  virtual llvm::Expected<bool> test(const Step &step) = 0;
  /// Why no test succeeded, if there is more to say than that.
  virtual std::string explainMiss() const { return ""; }

  /// Of the last test that succeeded.
  std::optional<Evidence> evidence;
};

llvm::Expected<std::unique_ptr<Condition>> makeCondition(const Breakpoint &breakpoint);

} // namespace passlens::debug
