// Help with typing passes, from the catalog of those that are registered.
#pragma once

#include "core/catalog/Catalog.h"
#include "core/worker/StepInfo.h"

namespace passlens::debug {

using Catalog = llvm::ArrayRef<catalog::PassDoc>;

/// Null if there is none.
const catalog::PassDoc *findPass(Catalog passes, llvm::StringRef argument);

struct Completion {
  /// A pass, an option or a value, and what it is for.
  std::string label, help;
  /// All the text, once this is chosen.
  std::string text;
  const catalog::PassDoc *pass = nullptr;
};

struct Completions {
  /// The best is first.
  std::vector<Completion> choices;
  /// The pass whose options are being typed.
  const catalog::PassDoc *pass = nullptr;
  /// The text ends in something whole, which needs no completion.
  bool isWhole = false;
};

/// For the end of `typed`.
Completions complete(Catalog passes, llvm::StringRef typed);

/// Closes the brackets that were left open, and refuses passes and options that do not exist.
llvm::Expected<std::vector<PassInfo>> readTypedPasses(Catalog passes, llvm::StringRef typed);

} // namespace passlens::debug
