#pragma once

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace passlens {

/// Registers all of upstream MLIR, our dialects and passes, and the built-in pipeline.
void registerEverything(mlir::DialectRegistry &registry);

// Each folder registers its own dialect and passes.
void registerUtil(mlir::DialectRegistry &registry);
void registerFlow(mlir::DialectRegistry &registry);
void registerCheck(mlir::DialectRegistry &registry);
void registerInput(mlir::DialectRegistry &registry);
void registerStream(mlir::DialectRegistry &registry);
void registerHal(mlir::DialectRegistry &registry);
void registerRt(mlir::DialectRegistry &registry);
void registerCodegen(mlir::DialectRegistry &registry);
void registerVerify();

} // namespace passlens
