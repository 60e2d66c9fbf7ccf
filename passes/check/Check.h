#pragma once

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"

#include "passes/check/CheckDialect.h.inc"

#define GET_OP_CLASSES
#include "passes/check/CheckOps.h.inc"
