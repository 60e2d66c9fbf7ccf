#include "passes/flow/Flow.h"
#include "passes/hal/DeviceGlobals.h"
#include "passes/hal/Passes.h"

using namespace mlir;

namespace passlens::hal {

#define GEN_PASS_DEF_RESOLVEAFFINITIESPASS
#include "passes/hal/Passes.h.inc"

namespace {

constexpr llvm::StringLiteral kAbiAffinityAttrName = "iree.abi.affinity";

class Resolver {
public:
  explicit Resolver(ModuleOp module) {
    for (util::GlobalOp global : deviceGlobals(module))
      if (!global.getIsMutable() && global.getInitialValueAttr())
        devices.push_back(global.getSymName());
  }

  LogicalResult resolveIn(Operation *op) {
    // On a function, the ABI's attribute also covers the arguments and results.
    Attribute functionWide = op->removeAttr(kAbiAffinityAttrName);
    if (functionWide)
      op->setAttr(kAffinityAttrName, functionWide);
    SmallVector<StringRef> names = {kAffinityAttrName, kDefaultAffinityAttrName};
    if (isa<flow::TensorTransferOp, flow::TensorBarrierOp>(op))
      names.push_back("target");
    for (StringRef name : names)
      if (Attribute affinity = op->getAttr(name)) {
        Attribute resolved = resolve(op, affinity);
        if (!resolved)
          return failure();
        op->setAttr(name, resolved);
      }

    auto function = dyn_cast<FunctionOpInterface>(op);
    if (!function)
      return success();
    SmallVector<DictionaryAttr> arguments, results;
    function.getAllArgAttrs(arguments);
    function.getAllResultAttrs(results);
    for (DictionaryAttr &attrs : llvm::concat<DictionaryAttr>(arguments, results))
      if (failed(resolveParameter(op, attrs, functionWide)))
        return failure();
    function.setAllArgAttrs(arguments);
    function.setAllResultAttrs(results);
    return success();
  }

private:
  LogicalResult resolveParameter(Operation *function, DictionaryAttr &dictionary,
                                 Attribute functionWide) {
    NamedAttrList attrs(dictionary);
    Attribute affinity = attrs.erase(kAbiAffinityAttrName);
    if (!affinity && attrs.get(kAffinityAttrName))
      affinity = functionWide ? functionWide : attrs.get(kAffinityAttrName);
    if (!affinity)
      return success();
    Attribute resolved = resolve(function, affinity);
    if (!resolved)
      return failure();
    attrs.set(kAffinityAttrName, resolved);
    dictionary = attrs.getDictionary(function->getContext());
    return success();
  }

  /// Null after an error.
  DeviceAffinityAttr resolve(Operation *op, Attribute affinity) {
    if (auto optimal = dyn_cast<DeviceOptimalAttr>(affinity)) {
      ArrayAttr choices = optimal.getAffinities();
      bool valid = llvm::all_of(choices, [&](Attribute one) { return bool(resolve(op, one)); });
      return valid ? resolve(op, choices[0]) : nullptr;
    }
    auto resolved = dyn_cast<DeviceAffinityAttr>(affinity);
    if (auto promise = dyn_cast<DevicePromiseAttr>(affinity))
      resolved =
          DeviceAffinityAttr::get(op->getContext(), promise.getDevice(), promise.getQueueMask());
    if (!resolved) {
      emitError(op->getLoc()) << affinity
                              << " is not an affinity; write #hal.device.affinity<@name>";
      return nullptr;
    }
    StringRef name = resolved.getDevice().getValue();
    if (llvm::is_contained(devices, name))
      return resolved;
    emitError(op->getLoc()) << "@" << name
                            << " is not an immutable device global with an initial value; the "
                               "devices are: "
                            << listDeviceNames(devices)
                            << ". Declare it in the module, or with --device " << name << "=cpu";
    return nullptr;
  }

  SmallVector<StringRef> devices;
};

struct ResolveAffinitiesPass : impl::ResolveAffinitiesPassBase<ResolveAffinitiesPass> {
  void runOnOperation() override {
    Resolver resolver(getOperation());
    auto resolve = [&](Operation *op) { return WalkResult(resolver.resolveIn(op)); };
    if (getOperation()->walk<WalkOrder::PreOrder>(resolve).wasInterrupted())
      signalPassFailure();
  }
};

} // namespace
} // namespace passlens::hal
