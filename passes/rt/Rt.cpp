#include "passes/rt/Rt.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

#include "passes/rt/RtDialect.cpp.inc"
#include "passes/rt/RtEnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "passes/rt/RtAttrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "passes/rt/RtTypes.cpp.inc"
#define GET_OP_CLASSES
#include "passes/rt/RtOps.cpp.inc"

namespace passlens::rt {

void RtDialect::initialize() {
  addAttributes<ExpectationAttr>();
  addTypes<KernelContextType, StatusType>();
  addOperations<CustomCallOp, IsOkOp, SetOutputOp, SetErrorOp>();
}

mlir::LogicalResult CustomCallOp::verify() {
  if (getCallee().empty() || getCallee().contains('\0'))
    return emitOpError("needs a callee whose name is not empty and has no NUL in it");
  return mlir::success();
}

} // namespace passlens::rt
