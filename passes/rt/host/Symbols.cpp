#include "passes/rt/host/Symbols.h"

#include "core/runtime/Abi.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace passlens::rt {

bool isReservedName(llvm::StringRef name) {
  static const llvm::TargetLibraryInfoImpl library{llvm::Triple(llvm::sys::getProcessTriple())};
  llvm::LibFunc function{};
  if (name.empty() || library.getLibFunc(name, function))
    return true;
  for (llvm::StringRef prefix : {runtime::exportPrefix, "__", "_mlir", "llvm.", "assert_msg"})
    if (name.starts_with(prefix))
      return true;
  for (llvm::StringRef word : {"runtime", "print", "memref"})
    if (name.starts_with(word) && name.size() > word.size() && llvm::isUpper(name[word.size()]))
      return true;
  return false;
}

} // namespace passlens::rt
