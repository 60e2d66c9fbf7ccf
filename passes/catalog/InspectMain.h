#pragma once

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace passlens::inspection {

/// Answers as core/worker/Inspection.h describes, and ends the process.
[[noreturn]] void inspectMain(int argc, char **argv, mlir::DialectRegistry &registry);

} // namespace passlens::inspection
