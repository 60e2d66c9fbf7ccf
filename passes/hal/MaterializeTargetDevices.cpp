#include "passes/hal/DeviceGlobals.h"
#include "passes/hal/Passes.h"
#include "passes/stream/Stream.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace passlens::hal {

#define GEN_PASS_DEF_MATERIALIZETARGETDEVICESPASS
#include "passes/hal/Passes.h.inc"

namespace {

/// The initial value for one entry of the target list, or null if it does not describe a device.
TypedAttr initialValue(Attribute entry) {
  auto choices = dyn_cast<ArrayAttr>(entry);
  if (!choices)
    return isDevice(entry) ? cast<TypedAttr>(entry) : TypedAttr();
  if (choices.empty() || !llvm::all_of(choices, isDevice))
    return {};
  if (choices.size() == 1)
    return cast<TypedAttr>(choices[0]);
  return DeviceSelectAttr::get(entry.getContext(), choices);
}

/// The name and initial value of each global to create.
FailureOr<SmallVector<NamedAttribute>> readTargets(ModuleOp module) {
  Attribute list = module->getAttr(kTargetsAttrName);
  if (list && !isa<ArrayAttr, DictionaryAttr>(list))
    return emitError(module.getLoc())
           << kTargetsAttrName << " must be an array or a dictionary of devices, not " << list;
  SmallVector<NamedAttribute> targets = namedTargets(list);
  for (NamedAttribute &target : targets) {
    TypedAttr value = initialValue(target.getValue());
    if (!value)
      return emitError(module.getLoc())
             << "invalid device targets specified: " << target.getValue()
             << " is neither a device, such as #hal.device.target<\"local\">, nor a non-empty list "
                "of devices";
    if (module.lookupSymbol(target.getName()))
      return emitError(module.getLoc()) << "cannot declare device @" << target.getName().getValue()
                                        << ", because that name is taken; rename one of them";
    target.setValue(value);
  }
  return targets;
}

/// The name of the default device that the module or else `option` asks for, if either does.
FailureOr<std::optional<std::string>> requestedDefault(ModuleOp module, StringRef option) {
  using Name = std::optional<std::string>;
  if (Attribute attr = module->getAttr(kDefaultDeviceAttrName)) {
    if (auto name = dyn_cast<StringAttr>(attr))
      return Name(name.str());
    auto ordinal = dyn_cast<IntegerAttr>(attr);
    if (!ordinal || ordinal.getType().isInteger(1) ||
        (!ordinal.getType().isUnsignedInteger() && ordinal.getValue().isNegative()))
      return emitError(module.getLoc())
             << kDefaultDeviceAttrName << " must be a device's name or a non-negative integer, not "
             << attr;
    return Name(numberedDeviceName(ordinal.getValue().getLimitedValue()));
  }
  if (option.empty())
    return Name();
  uint64_t ordinal = 0;
  return Name(llvm::to_integer(option, ordinal, 10) ? numberedDeviceName(ordinal) : option.str());
}

/// Places the tensor and resource arguments and results that have no affinity yet.
void placeSignature(FunctionOpInterface function, Attribute moduleDefault) {
  Attribute affinity = function->getAttr(kAffinityAttrName);
  if (!affinity)
    affinity = moduleDefault;
  auto place = [&](ArrayRef<Type> types, SmallVector<DictionaryAttr> &dictionaries) {
    for (auto [type, dictionary] : llvm::zip_equal(types, dictionaries)) {
      NamedAttrList attrs(dictionary);
      if (isa<RankedTensorType, stream::ResourceType>(type) && !attrs.get(kAffinityAttrName))
        attrs.set(kAffinityAttrName, affinity);
      dictionary = attrs.getDictionary(function.getContext());
    }
  };
  SmallVector<DictionaryAttr> arguments, results;
  function.getAllArgAttrs(arguments);
  function.getAllResultAttrs(results);
  place(function.getArgumentTypes(), arguments);
  place(function.getResultTypes(), results);
  function.setAllArgAttrs(arguments);
  function.setAllResultAttrs(results);
}

struct MaterializeTargetDevicesPass
    : impl::MaterializeTargetDevicesPassBase<MaterializeTargetDevicesPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    FailureOr<SmallVector<NamedAttribute>> targets = readTargets(module);
    if (failed(targets))
      return signalPassFailure();
    FailureOr<std::optional<std::string>> requested = requestedDefault(module, defaultDevice);
    if (failed(requested))
      return signalPassFailure();
    const std::optional<std::string> &name = *requested;
    if (name && failed(checkDeclared(*name, *targets)))
      return signalPassFailure();

    module->removeAttr(kTargetsAttrName);
    module->removeAttr(kDefaultDeviceAttrName);
    auto builder = OpBuilder::atBlockBegin(module.getBody());
    for (NamedAttribute target : *targets)
      util::GlobalOp::create(builder, module.getLoc(), target.getName(), /*isMutable=*/false,
                             builder.getType<DeviceType>(), cast<TypedAttr>(target.getValue()));

    if (!name && targets->empty())
      return;
    if (name || !module->hasAttr(kDefaultAffinityAttrName)) {
      auto symbol = FlatSymbolRefAttr::get(&getContext(),
                                           name ? *name : targets->front().getName().getValue());
      module->setAttr(kDefaultAffinityAttrName, DeviceAffinityAttr::get(&getContext(), symbol, -1));
    }
    for (auto function : module.getOps<FunctionOpInterface>())
      if (function.isPublic())
        placeSignature(function, module->getAttr(kDefaultAffinityAttrName));
  }

  LogicalResult checkDeclared(StringRef name, ArrayRef<NamedAttribute> targets) {
    SmallVector<StringRef> names;
    for (NamedAttribute target : targets)
      names.push_back(target.getName());
    for (util::GlobalOp global : deviceGlobals(getOperation()))
      names.push_back(global.getSymName());
    if (llvm::is_contained(names, name))
      return success();
    return emitError(getOperation().getLoc())
           << "the default device @" << name
           << " is not a device global; the devices are: " << listDeviceNames(names);
  }
};

} // namespace
} // namespace passlens::hal
