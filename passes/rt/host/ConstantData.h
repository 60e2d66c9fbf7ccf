#pragma once

#include "passes/rt/encoding/ModuleSymbols.h"

namespace passlens::rt {

/// Puts `elements` in a constant global, laid out and aligned as a buffer is, and gives its
/// address. Reports an error if they have no data.
mlir::FailureOr<mlir::Value> constantData(ModuleSymbols &symbols, mlir::ImplicitLocOpBuilder &b,
                                          mlir::ElementsAttr elements);

} // namespace passlens::rt
