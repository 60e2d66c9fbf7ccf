#include "core/support/DeviceFlags.h"
#include "passes/hal/DeviceGlobals.h"
#include "passes/hal/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace passlens::hal {

#define GEN_PASS_DEF_ASSIGNDEVICESPASS
#include "passes/hal/Passes.h.inc"

namespace {

/// One `--device`.
struct Request {
  /// Empty if none was given.
  std::string name;
  TypedAttr device;
};

Request requestFor(MLIRContext *context, const DeviceFlag &flag) {
  Builder builder(context);
  llvm::SetVector<Attribute> choices;
  for (StringRef kind : flag.kinds) {
    StringAttr id = builder.getStringAttr(kind == "cpu" ? StringRef(kLocalDeviceId) : kind);
    choices.insert(DeviceAliasAttr::get(context, id, std::nullopt, builder.getDictionaryAttr({})));
  }
  if (choices.size() == 1)
    return {flag.name, cast<TypedAttr>(choices.front())};
  return {flag.name, DeviceSelectAttr::get(context, builder.getArrayAttr(choices.getArrayRef()))};
}

/// Declares the devices of a module that has none.
LogicalResult declare(ModuleOp module, ArrayRef<Request> requests) {
  Builder builder(module.getContext());
  if (llvm::all_of(requests, [](const Request &request) { return request.name.empty(); })) {
    module->setAttr(kTargetsAttrName,
                    builder.getArrayAttr(llvm::map_to_vector(
                        requests, [](const Request &one) -> Attribute { return one.device; })));
    return success();
  }
  NamedAttrList targets;
  for (auto [ordinal, request] : llvm::enumerate(requests))
    targets.append(request.name.empty() ? numberedDeviceName(ordinal) : request.name,
                   request.device);
  // A dictionary forgets which came first.
  module->setAttr(kDefaultDeviceAttrName, targets.begin()->getName());
  if (std::optional<NamedAttribute> twice = targets.findDuplicate())
    return emitError(module.getLoc()) << "--device names " << twice->getName() << " twice";
  module->setAttr(kTargetsAttrName, targets.getDictionary(builder.getContext()));
  return success();
}

/// Applies `requests` to the devices that a module declares in its list or as `globals`.
LogicalResult retarget(ModuleOp module, ArrayRef<util::GlobalOp> globals,
                       ArrayRef<Request> requests) {
  Attribute list = module->getAttr(kTargetsAttrName);
  SmallVector<NamedAttribute> listed = namedTargets(list);
  for (const Request &request : requests) {
    auto *entry = llvm::find_if(
        listed, [&](NamedAttribute target) { return target.getName() == request.name; });
    const auto *global = llvm::find_if(
        globals, [&](util::GlobalOp device) { return device.getSymName() == request.name; });
    if (request.name == kEveryDevice) {
      for (NamedAttribute &target : listed)
        target.setValue(request.device);
      for (util::GlobalOp device : globals)
        device.setInitialValueAttr(request.device);
    } else if (entry != listed.end()) {
      entry->setValue(request.device);
    } else if (global != globals.end()) {
      util::GlobalOp(*global).setInitialValueAttr(request.device);
    } else {
      SmallVector<StringRef> names;
      for (NamedAttribute target : listed)
        names.push_back(target.getName());
      for (util::GlobalOp device : globals)
        names.push_back(device.getSymName());
      return emitError(module.getLoc())
             << "the module declares its own devices (" << listDeviceNames(names)
             << "); retarget one with --device NAME=KIND, all with --device '*=KIND', "
                "or leave --device out";
    }
  }
  Builder builder(module.getContext());
  if (isa_and_present<DictionaryAttr>(list))
    module->setAttr(kTargetsAttrName, builder.getDictionaryAttr(listed));
  else if (isa_and_present<ArrayAttr>(list))
    module->setAttr(kTargetsAttrName, builder.getArrayAttr(llvm::map_to_vector(
                                          listed, [](auto target) { return target.getValue(); })));
  if (listed.empty() && !globals.empty() && !module->hasAttr(kDefaultAffinityAttrName) &&
      !module->hasAttr(kDefaultDeviceAttrName))
    module->setAttr(kDefaultDeviceAttrName, util::GlobalOp(globals.front()).getSymNameAttr());
  return success();
}

struct AssignDevicesPass : impl::AssignDevicesPassBase<AssignDevicesPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    SmallVector<util::GlobalOp> globals = deviceGlobals(module);
    Attribute list = module->getAttr(kTargetsAttrName);
    bool listsNone = !list || (isa<ArrayAttr, DictionaryAttr>(list) && namedTargets(list).empty());
    bool declaresNone = listsNone && globals.empty();

    std::vector<std::string> texts;
    if (!devices.empty())
      for (StringRef text : llvm::split(devices, ';'))
        texts.push_back(text.str());
    else if (declaresNone)
      texts.emplace_back("cpu");
    llvm::Expected<std::vector<DeviceFlag>> flags = parseDeviceFlags(texts);
    if (!flags) {
      emitError(module.getLoc(), llvm::toString(flags.takeError()));
      return signalPassFailure();
    }
    SmallVector<Request> requests;
    for (DeviceFlag &flag : *flags) {
      if (declaresNone && flag.name == kEveryDevice)
        flag.name.clear();
      requests.push_back(requestFor(&getContext(), flag));
    }
    if (failed(declaresNone ? declare(module, requests) : retarget(module, globals, requests)))
      signalPassFailure();
  }
};

} // namespace
} // namespace passlens::hal
