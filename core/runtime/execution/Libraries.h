#pragma once

#include "core/runtime/include/passlens/CustomCall.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace passlens::runtime {

/// Loads a shared object for good. A bare name is a file in this folder if there is one, and
/// otherwise, if `search` is set, one of the system's libraries.
llvm::Expected<void *> openSharedObject(llvm::StringRef path, int mode, bool search);

/// The user's `--library` files.
class Libraries {
public:
  using CustomCall = bool (*)(PasslensContext *, const PasslensArgs *, const PasslensAttrs *);

  /// Programs that are loaded later can link with it.
  llvm::Error load(llvm::StringRef path);

  /// From the first library that itself defines `name`. Null if none does.
  CustomCall findCustomCall(const char *name);

private:
  std::vector<void *> handles;
  llvm::StringMap<CustomCall> found;
};

} // namespace passlens::runtime
