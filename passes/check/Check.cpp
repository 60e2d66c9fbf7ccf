#include "passes/check/Check.h"

#include "mlir/IR/Builders.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace mlir;

namespace passlens::check {
namespace {

ParseResult parseTolerances(OpAsmParser &parser, FloatAttr &absolute, FloatAttr &relative) {
  while (succeeded(parser.parseOptionalComma())) {
    SMLoc where = parser.getCurrentLocation();
    StringRef name;
    double tolerance = 0;
    if (failed(parser.parseOptionalKeyword(&name, {"atol", "rtol"})))
      return parser.emitError(where, "expected `atol` or `rtol`");
    if (parser.parseFloat(tolerance))
      return failure();
    if (!(tolerance >= 0))
      return parser.emitError(where) << name << " must be 0 or more";
    (name == "atol" ? absolute : relative) = parser.getBuilder().getF64FloatAttr(tolerance);
  }
  return success();
}

void printTolerances(OpAsmPrinter &printer, Operation *op, FloatAttr absolute, FloatAttr relative) {
  printer << ", atol " << absolute.getValue();
  if (!relative.getValue().isZero())
    printer << ", rtol " << relative.getValue();
}

struct Inliner : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;
  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final { return true; }
};

} // namespace

void CheckDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "passes/check/CheckOps.cpp.inc"
      >();
  addInterfaces<Inliner>();
}

} // namespace passlens::check

#include "passes/check/CheckDialect.cpp.inc"

#define GET_OP_CLASSES
#include "passes/check/CheckOps.cpp.inc"
