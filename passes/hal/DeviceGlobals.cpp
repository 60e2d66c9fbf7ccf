#include "passes/hal/DeviceGlobals.h"

#include "core/runtime/GpuKernel.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Host.h"

using namespace mlir;

namespace passlens::hal {
namespace {

struct FallbackOrder {
  llvm::DenseMap<StringRef, util::GlobalOp> byName;
  llvm::DenseSet<Operation *> started;
  llvm::SetVector<util::GlobalOp> ordered;

  LogicalResult visit(util::GlobalOp global) {
    if (ordered.contains(global))
      return success();
    if (!started.insert(global).second)
      return global.emitError() << "device @" << global.getSymName()
                                << " falls back to itself; give one device in the cycle a target";
    for (Attribute choice : deviceChoices(global.getInitialValueAttr())) {
      auto fallback = dyn_cast<DeviceFallbackAttr>(choice);
      if (!fallback)
        continue;
      util::GlobalOp other = byName.lookup(fallback.getGlobal().getValue());
      if (!other || !other.getInitialValueAttr())
        return global.emitError() << "device @" << global.getSymName() << " falls back to "
                                  << fallback.getGlobal()
                                  << ", which is not a device global with an initial value";
      if (failed(visit(other)))
        return failure();
    }
    ordered.insert(global);
    return success();
  }
};

} // namespace

std::string numberedDeviceName(uint64_t ordinal) { return "__device_" + std::to_string(ordinal); }

SmallVector<NamedAttribute> namedTargets(Attribute list) {
  if (auto dictionary = dyn_cast_if_present<DictionaryAttr>(list))
    return llvm::to_vector(dictionary);
  SmallVector<NamedAttribute> targets;
  if (auto array = dyn_cast_if_present<ArrayAttr>(list))
    for (auto [ordinal, target] : llvm::enumerate(array))
      targets.emplace_back(numberedDeviceName(ordinal), target);
  return targets;
}

SmallVector<util::GlobalOp> deviceGlobals(ModuleOp module) {
  return llvm::filter_to_vector(module.getOps<util::GlobalOp>(), [](util::GlobalOp global) {
    return isa<DeviceType>(global.getType());
  });
}

std::string listDeviceNames(ArrayRef<StringRef> names) {
  return names.empty() ? "none" : "@" + llvm::join(names, ", @");
}

SmallVector<Attribute> deviceChoices(Attribute device) {
  SmallVector<Attribute> choices;
  if (auto select = dyn_cast_if_present<DeviceSelectAttr>(device))
    for (Attribute member : select.getDevices())
      choices.append(deviceChoices(member));
  else if (device)
    choices.push_back(device);
  return choices;
}

std::string describeDevice(Attribute device) {
  std::string text;
  llvm::raw_string_ostream os(text);
  auto describe = [&](Attribute choice) {
    if (auto ordinal = dyn_cast<DeviceOrdinalAttr>(choice)) {
      os << "device number " << ordinal.getOrdinal();
    } else if (auto fallback = dyn_cast<DeviceFallbackAttr>(choice)) {
      os << "the same as " << fallback.getGlobal();
    } else if (auto target = dyn_cast<DeviceTargetAttr>(choice)) {
      os << target.getId();
      if (ordinalOf(target) != 0)
        os << " number " << ordinalOf(target);
      llvm::ListSeparator separator(" or ");
      os << (target.getExecutableTargets().empty() ? "" : " with format ");
      for (ExecutableTargetAttr format : target.getExecutableTargets())
        os << separator << format.getFormat();
    } else {
      os << choice;
    }
  };
  llvm::interleave(deviceChoices(device), os, describe, ", or else ");
  return text;
}

int64_t ordinalOf(DeviceTargetAttr target) {
  auto ordinal = target.getConfiguration().getAs<IntegerAttr>("ordinal");
  return ordinal ? ordinal.getValue().getSExtValue() : 0;
}

FailureOr<SmallVector<util::GlobalOp>> orderDeviceGlobals(ModuleOp module) {
  SmallVector<util::GlobalOp> globals = deviceGlobals(module);
  FallbackOrder order;
  for (util::GlobalOp global : globals)
    order.byName[global.getSymName()] = global;
  for (util::GlobalOp global : globals)
    if (failed(order.visit(global)))
      return failure();
  return llvm::to_vector(order.ordered);
}

FlatSymbolRefAttr deviceOf(Operation *op, Attribute affinity) {
  if (!affinity)
    affinity = op->getParentOfType<ModuleOp>()->getAttr(kDefaultAffinityAttrName);
  if (auto placed = dyn_cast_if_present<DeviceAffinityAttr>(affinity))
    return placed.getDevice();
  op->emitOpError("is not placed on a device global; the devices phase must run first");
  return {};
}

ImplicitLocOpBuilder prependInitializer(ModuleOp module) {
  ImplicitLocOpBuilder builder(module.getLoc(), module.getBody(),
                               llvm::find_if_not(*module.getBody(), llvm::IsaPred<util::GlobalOp>));
  builder.setInsertionPointToStart(util::InitializerOp::create(builder).addEntryBlock());
  builder.setInsertionPoint(util::ReturnOp::create(builder));
  return builder;
}

ExecutableTargetAttr cpuTarget(MLIRContext *context, StringRef name,
                               const llvm::StringMap<bool> &present) {
  SmallVector<std::string> features;
  for (const auto &feature : present)
    features.push_back((feature.second ? "+" : "-") + feature.first().str());
  llvm::sort(features);
  int64_t vectorBytes = present.lookup("avx512f") ? 64 : present.lookup("avx") ? 32 : 16;

  Builder builder(context);
  NamedAttribute configuration[] = {
      {"cpu", builder.getStringAttr(name)},
      {"cpu_features", builder.getStringAttr(llvm::join(features, ","))},
      {"native_vector_size", builder.getI64IntegerAttr(vectorBytes)},
      {"target_triple", builder.getStringAttr(llvm::sys::getProcessTriple())}};
  return ExecutableTargetAttr::get(context, builder.getStringAttr("llvm-cpu"),
                                   builder.getStringAttr("shared-object"),
                                   builder.getDictionaryAttr(configuration));
}

ExecutableTargetAttr hostCpuTarget(MLIRContext *context) {
  // Absent features are listed too: a virtual machine may hide some that the CPU's name implies.
  return cpuTarget(context, llvm::sys::getHostCPUName(), llvm::sys::getHostCPUFeatures());
}

SmallVector<DeviceTargetAttr> supportedDevices(MLIRContext *context) {
  Builder builder(context);
  auto device = [&](StringRef id, ExecutableTargetAttr format) {
    return DeviceTargetAttr::get(context, builder.getStringAttr(id), DictionaryAttr::get(context),
                                 format);
  };
  auto gpu = [&](StringRef id, StringRef format) {
    return device(id, ExecutableTargetAttr::get(context, builder.getStringAttr(id),
                                                builder.getStringAttr(format),
                                                DictionaryAttr::get(context)));
  };
  return {device(kLocalDeviceId, hostCpuTarget(context)), gpu("vulkan", runtime::spirvFormat),
          gpu("cuda", runtime::ptxFormat)};
}

bool isSameFormat(ExecutableTargetAttr lhs, ExecutableTargetAttr rhs) {
  return lhs.getBackend() == rhs.getBackend() && lhs.getFormat() == rhs.getFormat();
}

DeviceTargetAttr findLoader(ArrayRef<DeviceTargetAttr> supported, ExecutableTargetAttr target) {
  for (DeviceTargetAttr device : supported)
    if (isSameFormat(device.getExecutableTargets().front(), target))
      return device;
  return {};
}

} // namespace passlens::hal
