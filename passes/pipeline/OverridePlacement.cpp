#include "passes/pipeline/OverridePlacement.h"

#include "passes/flow/Flow.h"
#include "passes/hal/DeviceGlobals.h"
#include "passes/hal/Hal.h"

#include "mlir/Pass/Pass.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace passlens {
namespace {

/// It is no step of any pipeline, and so belongs to no dialect's table of passes.
struct OverridePlacementPass : PassWrapper<OverridePlacementPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OverridePlacementPass)

  OverridePlacementPass() = default;
  OverridePlacementPass(const OverridePlacementPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "passlens-override-placement"; }
  StringRef getDescription() const override {
    return "Pin the ops of some lines to devices, or choose the default device";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<hal::HalDialect>();
  }

  Attribute affinityOf(StringRef name) {
    auto device = FlatSymbolRefAttr::get(&getContext(), name);
    if (getOperation().lookupSymbol(device))
      return hal::DeviceAffinityAttr::get(&getContext(), device, /*queueMask=*/-1);
    return hal::DevicePromiseAttr::get(&getContext(), device, /*queueMask=*/-1);
  }

  LogicalResult pin(StringRef request) {
    auto [number, hexName] = request.split(':');
    unsigned line = 0;
    std::string name;
    if (number.getAsInteger(10, line) || !llvm::tryGetFromHex(hexName, name) || name.empty())
      return emitError(getOperation().getLoc()) << "'" << request << "' is not LINE:DEVICE";
    WalkResult search = getOperation().walk<WalkOrder::PreOrder>([&](Operation *op) {
      auto place = op->getLoc()->findInstanceOf<FileLineColLoc>();
      if (!place || place.getLine() != line)
        return WalkResult::advance();
      bool hasTarget = isa<flow::TensorTransferOp, flow::TensorBarrierOp>(op);
      op->setAttr(hasTarget ? "target" : hal::kAffinityAttrName, affinityOf(name));
      return WalkResult::interrupt();
    });
    if (!search.wasInterrupted())
      return emitError(getOperation().getLoc()) << "no op starts on line " << line;
    return success();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    for (const std::string &request : pins)
      if (failed(pin(request)))
        return signalPassFailure();
    std::string name;
    if (!llvm::tryGetFromHex(defaultDevice, name)) {
      emitError(module.getLoc()) << "the name of the default device is not in hexadecimal";
      return signalPassFailure();
    }
    if (name.empty())
      return;
    module->removeAttr(hal::kDefaultAffinityAttrName);
    module->setAttr(hal::kDefaultDeviceAttrName, StringAttr::get(&getContext(), name));
  }

  ListOption<std::string> pins{
      *this, "pins", llvm::cl::desc("LINE:DEVICE, with the device's name in hexadecimal")};
  Option<std::string> defaultDevice{*this, "default",
                                    llvm::cl::desc("A device's name in hexadecimal")};
};

} // namespace

void registerOverridePlacement() { PassRegistration<OverridePlacementPass>(); }

} // namespace passlens
