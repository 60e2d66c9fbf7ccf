#include "passes/hal/DeviceGlobals.h"
#include "passes/hal/Passes.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace passlens::hal {

#define GEN_PASS_DEF_INITIALIZEDEVICESPASS
#include "passes/hal/Passes.h.inc"

namespace {

/// The device that one choice names, which may be null at run time.
Value search(ImplicitLocOpBuilder &builder, Attribute choice) {
  if (auto ordinal = dyn_cast<DeviceOrdinalAttr>(choice))
    return DeviceGetOp::create(builder,
                               arith::ConstantIndexOp::create(builder, ordinal.getOrdinal()));
  if (auto fallback = dyn_cast<DeviceFallbackAttr>(choice))
    return util::GlobalLoadOp::create(builder, builder.getType<DeviceType>(), fallback.getGlobal());
  auto target = cast<DeviceTargetAttr>(choice);
  SmallVector<Attribute> formats;
  for (ExecutableTargetAttr format : target.getExecutableTargets())
    formats.push_back(format.getFormat());
  return DeviceFindOp::create(builder, target.getId().getValue(), ordinalOf(target),
                              builder.getArrayAttr(formats));
}

/// A branch and not a select, since a search may have to open a driver.
Value searchIfNull(ImplicitLocOpBuilder &builder, Value device, Attribute choice) {
  auto keep = [&](OpBuilder &, Location) { scf::YieldOp::create(builder, device); };
  auto goOn = [&](OpBuilder &, Location) {
    scf::YieldOp::create(builder, search(builder, choice));
  };
  return scf::IfOp::create(builder, DeviceIsPresentOp::create(builder, device), keep, goOn)
      .getResult(0);
}

LogicalResult initializeDevice(ImplicitLocOpBuilder &builder, util::GlobalOp global,
                               bool isRequired) {
  TypedAttr wanted = global.getInitialValueAttr();
  Value device;
  for (Attribute choice : deviceChoices(wanted)) {
    if (!isa<DeviceOrdinalAttr, DeviceFallbackAttr, DeviceTargetAttr>(choice))
      return global.emitError() << choice << " must be resolved first, by the devices phase";
    device = device ? searchIfNull(builder, device, choice) : search(builder, choice);
  }
  if (isRequired)
    DeviceRequireOp::create(
        builder, device, ("@" + global.getSymName() + " (" + describeDevice(wanted) + ")").str());
  util::GlobalStoreOp::create(builder, device, global.getSymName());
  global.removeInitialValueAttr();
  global->setAttr("hal.device.wanted", wanted);
  return success();
}

struct InitializeDevicesPass : impl::InitializeDevicesPassBase<InitializeDevicesPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    FailureOr<SmallVector<util::GlobalOp>> globals = orderDeviceGlobals(module);
    if (failed(globals))
      return signalPassFailure();
    llvm::erase_if(*globals, [](util::GlobalOp global) { return !global.getInitialValueAttr(); });
    if (globals->empty())
      return;

    // A device that only serves as one choice of another may be absent.
    DenseSet<StringRef> optional;
    for (util::GlobalOp global : *globals)
      for (Attribute choice : deviceChoices(global.getInitialValueAttr()))
        if (auto fallback = dyn_cast<DeviceFallbackAttr>(choice))
          optional.insert(fallback.getGlobal().getValue());
    module.walk([&](util::GlobalLoadOp load) { optional.erase(load.getGlobal()); });

    // Other initializers may need a device, so this one comes before them all.
    ImplicitLocOpBuilder builder = prependInitializer(module);
    for (util::GlobalOp global : *globals) {
      builder.setLoc(global.getLoc());
      if (failed(initializeDevice(builder, global, !optional.contains(global.getSymName()))))
        return signalPassFailure();
    }
  }
};

} // namespace
} // namespace passlens::hal
