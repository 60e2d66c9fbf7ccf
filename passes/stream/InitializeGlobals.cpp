#include "passes/hal/DeviceGlobals.h"
#include "passes/stream/Passes.h"

using namespace mlir;

namespace passlens::stream {

#define GEN_PASS_DEF_INITIALIZEGLOBALSPASS
#include "passes/stream/Passes.h.inc"

namespace {

TypedAttr zeros(RankedTensorType type) {
  SmallVector<int64_t> shape(type.getShape());
  std::ranges::replace(shape, ShapedType::kDynamic, 0);
  auto complex = dyn_cast<ComplexType>(type.getElementType());
  Attribute zero = Builder(type.getContext())
                       .getZeroAttr(complex ? complex.getElementType() : type.getElementType());
  if (!zero)
    return {};
  return DenseElementsAttr::get(type.clone(shape),
                                complex ? ArrayAttr::get(type.getContext(), {zero, zero}) : zero);
}

struct InitializeGlobalsPass : impl::InitializeGlobalsPassBase<InitializeGlobalsPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto globals = llvm::filter_to_vector(module.getOps<util::GlobalOp>(), [](util::GlobalOp op) {
      return isa<RankedTensorType>(op.getType());
    });
    if (globals.empty())
      return;

    ImplicitLocOpBuilder b = hal::prependInitializer(module);
    for (util::GlobalOp global : globals) {
      auto type = cast<RankedTensorType>(global.getType());
      TypedAttr initial = global.getInitialValue().value_or(zeros(type));
      if (!isa_and_present<ElementsAttr>(initial)) {
        global.emitError("cannot make this global's first value; give it a dense one");
        return signalPassFailure();
      }
      b.setLoc(global.getLoc());
      Value value =
          initial.getType() == type
              ? Value(arith::ConstantOp::create(b, initial))
              : flow::TensorDynamicConstantOp::create(b, type, cast<ElementsAttr>(initial));
      util::GlobalStoreOp::create(b, value, global.getSymName());
      global.removeInitialValueAttr();
    }
  }
};

} // namespace
} // namespace passlens::stream
