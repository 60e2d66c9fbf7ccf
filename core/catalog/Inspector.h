// Our end of core/worker/Inspection.h.
#pragma once

#include "core/sources/Session.h"

#include <nlohmann/json_fwd.hpp>

#include <stop_token>

namespace passlens::catalog {

struct Question {
  llvm::StringRef task;
  std::vector<std::string> words;
  /// Whose IR it is about, if any.
  const Step *step = nullptr;
};

/// Calls `onAnswer` for each answer as it comes. Plugins and limits are those of `flags`.
llvm::Error inspect(const Question &question, const SourceOptions &flags,
                    llvm::function_ref<void(nlohmann::json &)> onAnswer,
                    const std::stop_token &stop);

} // namespace passlens::catalog
