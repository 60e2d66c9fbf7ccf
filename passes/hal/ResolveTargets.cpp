#include "passes/hal/DeviceGlobals.h"
#include "passes/hal/Passes.h"

#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;

namespace passlens::hal {

#define GEN_PASS_DEF_RESOLVETARGETSPASS
#include "passes/hal/Passes.h.inc"

namespace {

DeviceTargetAttr expand(DeviceAliasAttr alias) {
  Builder builder(alias.getContext());
  NamedAttrList configuration(alias.getConfiguration());
  if (std::optional<int64_t> ordinal = alias.getOrdinal())
    configuration.set("ordinal", builder.getIndexAttr(*ordinal));
  return DeviceTargetAttr::get(alias.getContext(), alias.getId(),
                               configuration.getDictionary(alias.getContext()), {});
}

/// Fills in what a target leaves open from the back end's defaults.
DeviceTargetAttr withDefaults(DeviceTargetAttr target) {
  SmallVector<DeviceTargetAttr> supported = supportedDevices(target.getContext());
  auto *known = llvm::find_if(
      supported, [&](DeviceTargetAttr device) { return device.getId() == target.getId(); });
  if (known == supported.end())
    return target;
  ExecutableTargetAttr defaults = known->getExecutableTargets().front();
  SmallVector<ExecutableTargetAttr> formats(target.getExecutableTargets());
  if (formats.empty())
    formats.push_back(defaults);
  for (ExecutableTargetAttr &format : formats)
    if (isSameFormat(format, defaults) && format.getConfiguration().empty())
      format = defaults;
  return DeviceTargetAttr::get(target.getContext(), target.getId(), target.getConfiguration(),
                               formats);
}

struct ResolveTargetsPass : impl::ResolveTargetsPassBase<ResolveTargetsPass> {
  void runOnOperation() override {
    AttrTypeReplacer replacer;
    replacer.addReplacement([](DeviceAliasAttr alias) { return withDefaults(expand(alias)); });
    replacer.addReplacement([](DeviceTargetAttr target) { return withDefaults(target); });
    for (util::GlobalOp global : deviceGlobals(getOperation()))
      if (TypedAttr device = global.getInitialValueAttr())
        global.setInitialValueAttr(cast<TypedAttr>(replacer.replace(device)));
    if (failed(orderDeviceGlobals(getOperation())))
      signalPassFailure();
  }
};

} // namespace
} // namespace passlens::hal
