#pragma once

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace passlens::flow {

/// What a kernel may do with a binding.
enum class Access { ReadOnly, WriteOnly, ReadWrite };

} // namespace passlens::flow

#include "passes/flow/FlowDialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "passes/flow/FlowTypes.h.inc"

#define GET_OP_CLASSES
#include "passes/flow/FlowOps.h.inc"

namespace passlens::flow {

/// `custom<Binding>(type($x), $dims)` is `!flow.dispatch.tensor<...>{%dims}`.
mlir::ParseResult parseBinding(mlir::OpAsmParser &parser, mlir::Type &type,
                               llvm::SmallVectorImpl<mlir::OpAsmParser::UnresolvedOperand> &dims);
void printBinding(mlir::OpAsmPrinter &printer, mlir::Operation *op, mlir::Type type,
                  mlir::ValueRange dims);

/// The parameters of the kernel that a dispatch with these types runs. `tied` may be null.
llvm::SmallVector<mlir::Type> kernelParameters(mlir::TypeRange arguments, mlir::TypeRange results,
                                               mlir::DenseI64ArrayAttr tied);

/// Whether a kernel that declares these parameters takes those `passed`, whatever access it claims.
bool acceptsParameters(mlir::TypeRange declared, mlir::TypeRange passed);

} // namespace passlens::flow
