// A diff for terminals, scripts and `patch`. Lines count from 1.
#pragma once

#include "core/diff/Diff.h"

#include "llvm/Support/raw_ostream.h"

#include <nlohmann/json_fwd.hpp>

namespace passlens::diff {

struct PrintOptions {
  bool colour = false;
  uint32_t context = 3;
  /// Without them each line starts with its sign.
  bool lineNumbers = true;
};

/// The summary, then the hunks, unified. Safe for a terminal, with huge constants folded.
void print(const Diff &diff, llvm::raw_ostream &out, const PrintOptions &options = {});

/// `added`, `removed`, `modified`, `moved`, `summary`, `ops[]` and `hunks[]`.
nlohmann::json toJson(const Diff &diff, uint32_t context = 3);

/// The plain unified line diff, byte for byte, so not safe for a terminal. Empty for equal texts.
std::string rawDiff(llvm::StringRef before, llvm::StringRef after, llvm::StringRef beforeName,
                    llvm::StringRef afterName, uint32_t context = 3);

} // namespace passlens::diff
