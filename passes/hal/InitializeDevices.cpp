#include "passes/hal/DeviceGlobals.h"
#include "passes/hal/Passes.h"

using namespace mlir;

namespace passlens::hal {

#define GEN_PASS_DEF_INITIALIZEDEVICESPASS
#include "passes/hal/Passes.h.inc"

namespace {

/// The device that one choice names, which may be null at run time. Null for an unresolved alias.
Value search(ImplicitLocOpBuilder &builder, Attribute choice) {
  if (auto ordinal = dyn_cast<DeviceOrdinalAttr>(choice))
    return DeviceGetOp::create(builder,
                               arith::ConstantIndexOp::create(builder, ordinal.getOrdinal()));
  if (auto fallback = dyn_cast<DeviceFallbackAttr>(choice))
    return util::GlobalLoadOp::create(builder, builder.getType<DeviceType>(), fallback.getGlobal());
  auto target = dyn_cast<DeviceTargetAttr>(choice);
  if (!target)
    return {};
  SmallVector<Attribute> formats;
  for (ExecutableTargetAttr format : target.getExecutableTargets())
    formats.push_back(format.getFormat());
  return DeviceFindOp::create(builder, target.getId().getValue(), ordinalOf(target),
                              builder.getArrayAttr(formats));
}

LogicalResult initializeDevice(ImplicitLocOpBuilder &builder, util::GlobalOp global,
                               bool isRequired) {
  TypedAttr wanted = global.getInitialValueAttr();
  Value device;
  for (Attribute choice : deviceChoices(wanted)) {
    Value next = search(builder, choice);
    if (!next)
      return global.emitError() << choice << " must be resolved first, by the devices phase";
    device = device ? arith::SelectOp::create(builder, DeviceIsPresentOp::create(builder, device),
                                              device, next)
                    : next;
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
