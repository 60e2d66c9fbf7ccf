#include "passes/hal/DeviceGlobals.h"
#include "passes/hal/Passes.h"

using namespace mlir;

namespace passlens::hal {

#define GEN_PASS_DEF_CREATELAUNCHERSPASS
#include "passes/hal/Passes.h.inc"

namespace {

class Launchers {
public:
  explicit Launchers(ModuleOp module)
      : symbols(module), supported(supportedDevices(module.getContext())) {}

  /// A function that takes the operands of `dispatch`. Null after an error.
  func::FuncOp get(DeviceDispatchOp dispatch) {
    auto type = FunctionType::get(dispatch.getContext(), dispatch.getOperandTypes(), {});
    func::FuncOp &launcher = launchers[{dispatch.getEntryPoint(), type}];
    if (!launcher)
      launcher = create(dispatch, type);
    return launcher;
  }

private:
  func::FuncOp create(DeviceDispatchOp dispatch, FunctionType type) {
    SymbolRefAttr entryPoint = dispatch.getEntryPoint();
    auto executable = symbols.lookup<ExecutableOp>(entryPoint.getRootReference());
    auto variants = llvm::to_vector(executable.getOps<ExecutableVariantOp>());
    SmallVector<Attribute> conditions;
    for (ExecutableVariantOp variant : variants) {
      DeviceTargetAttr loader = findLoader(supported, variant.getTarget());
      if (!loader) {
        variant.emitError() << "no device loads the format " << variant.getTarget().getFormat();
        return {};
      }
      conditions.push_back(DeviceMatchIdAttr::get(variant.getContext(), loader.getId()));
    }
    if (variants.empty()) {
      executable.emitError("an executable that is dispatched needs a variant");
      return {};
    }

    ImplicitLocOpBuilder builder(executable.getLoc(), executable.getContext());
    StringRef exportName = entryPoint.getLeafReference();
    std::string name = exportName.str();
    if (!exportName.starts_with(executable.getSymName()))
      name.insert(0, executable.getSymName().str() + "_");
    auto launcher = func::FuncOp::create(builder, name + "_launch", type);
    launcher.setPrivate();
    symbols.insert(launcher, std::next(executable->getIterator()));
    builder.setInsertionPointToStart(launcher.addEntryBlock());

    SmallVector<Value> captures;
    for (size_t count = variants.size(); count != 0; --count)
      llvm::append_range(captures, launcher.getArguments());
    // With a result, a device that matches no case stops the program instead of skipping the work.
    auto choice =
        DeviceSwitchOp::create(builder, builder.getI1Type(), launcher.getArgument(0), captures,
                               builder.getArrayAttr(conditions), variants.size());
    func::ReturnOp::create(builder);

    SmallVector<Location> locations(type.getNumInputs(), builder.getLoc());
    for (auto [variant, region] : llvm::zip_equal(variants, choice.getCases())) {
      ValueRange arguments =
          builder.createBlock(&region, {}, type.getInputs(), locations)->getArguments();
      auto kernel = SymbolRefAttr::get(executable.getSymNameAttr(),
                                       {FlatSymbolRefAttr::get(variant.getSymNameAttr()),
                                        FlatSymbolRefAttr::get(entryPoint.getLeafReference())});
      DeviceDispatchOp::create(builder, arguments[0], kernel,
                               arguments.slice(1, dispatch.getScalars().size()),
                               arguments.take_back(dispatch.getBindings().size()));
      ReturnOp::create(builder, Value(arith::ConstantIntOp::create(builder, 1, 1)));
    }
    return launcher;
  }

  SymbolTable symbols;
  SmallVector<DeviceTargetAttr> supported;
  DenseMap<std::pair<Attribute, Type>, func::FuncOp> launchers;
};

struct CreateLaunchersPass : impl::CreateLaunchersPassBase<CreateLaunchersPass> {
  void runOnOperation() override {
    SmallVector<DeviceDispatchOp> undecided;
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      function.walk([&](DeviceDispatchOp dispatch) {
        if (dispatch.getEntryPoint().getNestedReferences().size() == 1)
          undecided.push_back(dispatch);
      });
    Launchers launchers(getOperation());
    for (DeviceDispatchOp dispatch : undecided) {
      func::FuncOp launcher = launchers.get(dispatch);
      if (!launcher)
        return signalPassFailure();
      ImplicitLocOpBuilder builder(dispatch.getLoc(), dispatch);
      func::CallOp::create(builder, launcher, dispatch.getOperands())
          ->setDiscardableAttrs(dispatch->getDiscardableAttrDictionary());
      dispatch.erase();
    }
  }
};

} // namespace
} // namespace passlens::hal
