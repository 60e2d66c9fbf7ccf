#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

namespace passlens::test {

/// Ends a fuzzer's run with a finding, unless `holds`.
inline void require(bool holds, const llvm::Twine &property) {
  if (!holds)
    llvm::report_fatal_error("it is not true that " + property);
}

} // namespace passlens::test
