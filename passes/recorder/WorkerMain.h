#pragma once

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace passlens::recorder {

/// Serves the passlens that started this process, as core/worker/Channel.h describes, and exits.
[[noreturn]] void workerMain(mlir::DialectRegistry &registry);

} // namespace passlens::recorder
