#include "passes/input/Passes.h"
#include "passes/util/Rewriting.h"

#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_IMPORTGLOBALS
#include "passes/input/Passes.h.inc"

namespace {

LogicalResult importGlobal(IRRewriter &rewriter, ml_program::GlobalOp original) {
  Attribute value = original.getValueAttr();
  if (value && (!isa<TypedAttr>(value) || isa<ml_program::ExternAttr>(value)))
    return original.emitOpError("has no data in this module; give it a dense or dense_resource "
                                "value, or pass the tensor as an argument");
  auto global = util::GlobalOp::create(rewriter, original.getLoc(), original.getSymName(),
                                       original.getIsMutable(), original.getType(),
                                       cast_if_present<TypedAttr>(value));
  global.setVisibility(original.getVisibility());
  util::carryAttributes(original, global);
  rewriter.eraseOp(original);
  return success();
}

struct ImportGlobalsPass : impl::ImportGlobalsBase<ImportGlobalsPass> {
  void runOnOperation() override {
    util::AttributeCarrier carrier;
    IRRewriter rewriter(&getContext(), &carrier);
    getOperation().walk([&](Operation *op) {
      if (!isa_and_present<ml_program::MLProgramDialect>(op->getDialect()))
        return;
      rewriter.setInsertionPoint(op);
      TypeSwitch<Operation *>(op)
          .Case([&](ml_program::GlobalOp global) {
            if (failed(importGlobal(rewriter, global)))
              signalPassFailure();
          })
          .Case<ml_program::GlobalLoadOp, ml_program::GlobalLoadConstOp>([&](auto load) {
            rewriter.replaceOpWithNewOp<util::GlobalLoadOp>(
                load, load.getType(), load.getGlobal().getLeafReference().strref());
          })
          .Case([&](ml_program::GlobalStoreOp store) {
            rewriter.replaceOpWithNewOp<util::GlobalStoreOp>(
                store, store.getValue(), store.getGlobal().getLeafReference().strref());
          });
    });
  }
};

} // namespace
} // namespace passlens::input
