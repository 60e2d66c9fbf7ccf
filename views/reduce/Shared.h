// What the parts of this folder, and the program runner, have in common.
#pragma once

#include "core/reduce/Case.h"
#include "core/runtime/RunOptions.h"
#include "views/Context.h"

namespace passlens::views {

constexpr Command kReduce = Command::FirstOfReduce + 0;
constexpr Command kSaveReproducer = Command::FirstOfReduce + 1;
constexpr Command kRunStep = Command::FirstOfReduce + 2;
constexpr Command kBisect = Command::FirstOfReduce + 3;
constexpr Command kShowBisection = Command::FirstOfReduce + 4;

class Feature;
/// Whether the run of these features is a reduced reproducer that has been written to a file.
bool isSavedReduction(llvm::ArrayRef<Feature *> features);

inline reduce::Origin originOf(const SessionView &session, const SourceOptions &opened) {
  return {session.trace, opened, session.hasOwnPasses};
}

/// Sets the function and the inputs as the Run panel has them.
inline void describeCall(const EntryPoint &function, const Selection &selection,
                         runtime::RunOptions &options) {
  options.function = function.name;
  for (size_t index = 0; index < function.arguments.size(); ++index) {
    std::string typed = llvm::StringRef(selection.input(function, index)).trim().str();
    options.inputs.push_back(typed.empty() ? "random" : typed);
  }
}

} // namespace passlens::views
