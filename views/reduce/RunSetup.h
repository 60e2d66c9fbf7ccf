// What the window has on show, in the terms of the code that reduces and runs.
#pragma once

#include "core/reduce/Case.h"
#include "core/runtime/RunOptions.h"
#include "views/Context.h"

namespace passlens::views {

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
