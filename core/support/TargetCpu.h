// The names that --target-cpu takes. Inline, since its users link LLVM in different ways.
#pragma once

#include "core/support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/TargetParser/X86TargetParser.h"

namespace passlens {

inline llvm::Error checkTargetCpu(llvm::StringRef cpu) {
  llvm::SmallVector<llvm::StringRef> known{"native"};
  if (llvm::Triple(llvm::sys::getProcessTriple()).isX86())
    llvm::X86::fillValidCPUArchList(known, /*Only64Bit=*/true);
  if (llvm::is_contained(known, cpu))
    return llvm::Error::success();
  return makeError("unknown --target-cpu '{0}'; use one of {1}", cpu, llvm::join(known, ", "));
}

} // namespace passlens
