#pragma once

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace passlens::recorder {

/// Serves the passlens that started this process, as core/worker/Channel.h describes, and exits.
[[noreturn]] void workerMain(const char *program, mlir::DialectRegistry &registry);

} // namespace passlens::recorder
