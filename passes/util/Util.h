#pragma once

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "passes/util/UtilDialect.h.inc"

#define GET_ATTRDEF_CLASSES
#include "passes/util/UtilAttrs.h.inc"

#define GET_OP_CLASSES
#include "passes/util/UtilOps.h.inc"

namespace passlens::util {

/// `custom<Visibility>($sym_visibility)` always prints the visibility, `public` included.
mlir::ParseResult parseVisibility(mlir::OpAsmParser &parser, mlir::StringAttr &visibility);
void printVisibility(mlir::OpAsmPrinter &printer, mlir::Operation *op, mlir::StringAttr visibility);

} // namespace passlens::util
