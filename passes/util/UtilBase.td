// What other dialects share with util. The C++ side is passes/util/Extents.h.
#ifndef PASSLENS_UTIL_BASE
#define PASSLENS_UTIL_BASE

include "mlir/IR/AttrTypeBase.td"

def Util_ByteSized : NativeTypeTrait<"ByteSized"> {
  let cppNamespace = "::passlens::util";
}

#endif
