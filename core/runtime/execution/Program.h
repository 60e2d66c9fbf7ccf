#pragma once

#include "core/runtime/Abi.h"
#include "core/runtime/values/Types.h"

namespace passlens::runtime {

struct Function {
  Signature signature;
  /// Null if the signature has an obstacle.
  EntryPoint entry = nullptr;
};

/// A compiled program in this process. It is never unloaded.
struct Program {
  /// Refuses one that this machine cannot execute, or that calls a function which nothing defines.
  /// Neither matters if it is loaded `onlyToList` its functions.
  static llvm::Expected<Program> load(llvm::StringRef path, bool onlyToList);

  /// The function that `--function` names, or that an empty name stands for.
  llvm::Expected<const Function &> choose(llvm::StringRef name) const;

  std::vector<Function> functions;
  /// Must be called before the others, unless its entry is null.
  Function initializer{{"initializer"}};
};

} // namespace passlens::runtime
