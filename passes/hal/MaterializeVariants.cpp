#include "passes/hal/DeviceGlobals.h"
#include "passes/hal/Passes.h"
#include "passes/stream/Stream.h"

using namespace mlir;

namespace passlens::hal {

#define GEN_PASS_DEF_MATERIALIZEVARIANTSPASS
#include "passes/hal/Passes.h.inc"

namespace {

using Targets = SmallVector<ExecutableTargetAttr, 2>;

/// A device switch tells only formats apart, so the first settings for a format are the ones used.
void merge(Targets &targets, ArrayRef<ExecutableTargetAttr> more) {
  for (ExecutableTargetAttr target : more)
    if (llvm::none_of(targets, [&](auto present) { return isSameFormat(present, target); }))
      targets.push_back(target);
}

/// What we can compile for each device global, whichever of its choices is found at run time.
FailureOr<DenseMap<StringAttr, Targets>> targetsOfDevices(ModuleOp module) {
  FailureOr<SmallVector<util::GlobalOp>> globals = orderDeviceGlobals(module);
  if (failed(globals))
    return failure();
  SmallVector<DeviceTargetAttr> supported = supportedDevices(module.getContext());
  DenseMap<StringAttr, Targets> byDevice;
  for (util::GlobalOp global : *globals) {
    Targets targets;
    for (Attribute choice : deviceChoices(global.getInitialValueAttr())) {
      if (auto fallback = dyn_cast<DeviceFallbackAttr>(choice)) {
        merge(targets, byDevice.lookup(fallback.getGlobal().getAttr()));
      } else if (isa<DeviceOrdinalAttr>(choice)) {
        for (DeviceTargetAttr any : supported)
          merge(targets, any.getExecutableTargets());
      } else if (auto device = dyn_cast<DeviceTargetAttr>(choice)) {
        for (ExecutableTargetAttr target : device.getExecutableTargets())
          if (findLoader(supported, target))
            merge(targets, target);
      }
    }
    byDevice[global.getSymNameAttr()] = targets;
  }
  return byDevice;
}

void reportUnsupported(Operation *dispatch, FlatSymbolRefAttr device) {
  InFlightDiagnostic error = emitError(dispatch->getLoc());
  error << "cannot compile for device " << device;
  auto global = SymbolTable::lookupNearestSymbolFrom<util::GlobalOp>(dispatch, device);
  if (!global || !global.getInitialValueAttr()) {
    error << ", which is not a device global with an initial value";
    return;
  }
  error << " (" << describeDevice(global.getInitialValueAttr())
        << "): there are back ends only for ";
  llvm::interleaveComma(supportedDevices(dispatch->getContext()), error,
                        [&](DeviceTargetAttr known) { error << describeDevice(known); });
  error << ". To run it on the CPU, pass --device " << device.getValue() << "=cpu";
}

void convert(stream::ExecutableOp source, ArrayRef<ExecutableTargetAttr> targets) {
  ImplicitLocOpBuilder builder(source.getLoc(), source);
  auto executable =
      ExecutableOp::create(builder, source.getSymNameAttr(), source.getSymVisibilityAttr());
  executable->setDiscardableAttrs(source->getDiscardableAttrDictionary());
  Block &variants = executable.getBodyRegion().emplaceBlock();
  for (ExecutableTargetAttr target : targets) {
    std::string name = target.getBackend().str();
    std::ranges::replace(name, '-', '_');
    builder.setInsertionPointToEnd(&variants);
    auto variant = ExecutableVariantOp::create(builder, name, target, nullptr);
    Block *body = builder.createBlock(&variant.getBodyRegion());
    for (auto exported : source.getOps<stream::ExecutableExportOp>())
      ExecutableExportOp::create(builder, exported.getLoc(), exported.getSymNameAttr(),
                                 exported.getSymVisibilityAttr(), nullptr);
    if (target == targets.back())
      source.getInnerModule()->moveBefore(body, body->end());
    else
      builder.clone(*source.getInnerModule());
  }
}

struct MaterializeVariantsPass : impl::MaterializeVariantsPassBase<MaterializeVariantsPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    FailureOr<DenseMap<StringAttr, Targets>> byDevice = targetsOfDevices(module);
    if (failed(byDevice))
      return signalPassFailure();

    DenseMap<StringAttr, Targets> byExecutable;
    WalkResult search = module.walk([&](stream::AsyncDispatchOp dispatch) {
      FlatSymbolRefAttr device = deviceOf(dispatch, dispatch.getAffinityAttr());
      if (!device)
        return WalkResult::interrupt();
      Targets targets = byDevice->lookup(device.getAttr());
      if (targets.empty()) {
        reportUnsupported(dispatch, device);
        return WalkResult::interrupt();
      }
      merge(byExecutable[dispatch.getEntryPoint().getRootReference()], targets);
      return WalkResult::advance();
    });
    if (search.wasInterrupted())
      return signalPassFailure();

    for (auto executable : llvm::make_early_inc_range(module.getOps<stream::ExecutableOp>())) {
      auto used = byExecutable.find(executable.getSymNameAttr());
      if (used != byExecutable.end())
        convert(executable, used->second);
      executable.erase();
    }
  }
};

} // namespace
} // namespace passlens::hal
