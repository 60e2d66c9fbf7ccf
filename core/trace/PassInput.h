#pragma once

#include "core/support/Errors.h"
#include "core/trace/Trace.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens {

/// The whole text of `before`, for running the next pass on it again.
inline llvm::Expected<std::string> readPassInput(const Step &before) {
  auto snapshot = before.snapshot();
  if (!snapshot)
    return snapshot.takeError();
  auto has = [&](UnitKind kind) {
    return llvm::any_of((*snapshot)->units(), [&](const auto &unit) { return unit->kind == kind; });
  };
  if (has(UnitKind::Unknown) && !has(UnitKind::Op))
    return makeError("the log does not show the IR before this pass; add "
                     "--mlir-print-ir-before-all to the compiler's flags");
  return (*snapshot)->text(Literals::Full);
}

} // namespace passlens
