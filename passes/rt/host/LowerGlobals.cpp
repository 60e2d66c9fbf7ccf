#include "passes/rt/Passes.h"

#include "passes/rt/encoding/HalExtensions.h"
#include "passes/rt/host/Symbols.h"
#include "passes/util/Util.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace passlens::rt {

#define GEN_PASS_DEF_LOWERGLOBALSPASS
#include "passes/rt/Passes.h.inc"

using namespace mlir;

namespace {

func::FuncOp createFunction(ModuleSymbols &symbols, OpBuilder b, Location loc, StringRef stem) {
  auto function = func::FuncOp::create(b, loc, stem, b.getFunctionType({}, {}));
  function.setPrivate();
  symbols.name(function, stem);
  return function;
}

func::FuncOp convertInitializer(ModuleSymbols &symbols, util::InitializerOp initializer) {
  func::FuncOp function =
      createFunction(symbols, OpBuilder(initializer), initializer.getLoc(), "initializer");
  function.getBody().takeBody(initializer.getBody());
  initializer.erase();
  for (auto op : llvm::make_early_inc_range(function.getOps<util::ReturnOp>())) {
    OpBuilder b(op);
    func::ReturnOp::create(b, op.getLoc());
    op.erase();
  }
  return function;
}

/// Makes one function that stores the initial values and then calls each initializer.
LogicalResult gatherInitializers(ModuleOp module) {
  auto initializers = llvm::to_vector(module.getOps<util::InitializerOp>());
  auto preset = llvm::filter_to_vector(module.getOps<util::GlobalOp>(), [](util::GlobalOp global) {
    return global.getInitialValue().has_value();
  });
  if (initializers.empty() && preset.empty())
    return success();

  ModuleSymbols symbols(module);
  func::FuncOp start = createFunction(symbols, OpBuilder::atBlockEnd(module.getBody()),
                                      module.getLoc(), "initialize");
  start->setAttr(initializerAttr, UnitAttr::get(module.getContext()));
  auto b = OpBuilder::atBlockEnd(start.addEntryBlock());
  for (util::GlobalOp global : preset) {
    TypedAttr initial = *global.getInitialValue();
    auto value = arith::ConstantOp::materialize(b, initial, global.getType(), global.getLoc());
    if (!value)
      return global.emitError() << "cannot compile an initial value of type " << initial.getType()
                                << "; store it from a util.initializer instead";
    util::GlobalStoreOp::create(b, global.getLoc(), value, global.getSymName());
  }
  for (util::InitializerOp initializer : initializers) {
    func::FuncOp function = convertInitializer(symbols, initializer);
    func::CallOp::create(b, function.getLoc(), function);
  }
  func::ReturnOp::create(b, module.getLoc());
  return success();
}

void lowerAccess(Operation *op, const LLVMTypeConverter &types) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  auto address = [&](FlatSymbolRefAttr global) {
    return LLVM::AddressOfOp::create(b, b.getType<LLVM::LLVMPointerType>(), global);
  };
  if (auto load = dyn_cast<util::GlobalLoadOp>(op)) {
    Value stored =
        LLVM::LoadOp::create(b, types.convertType(load.getType()), address(load.getGlobalAttr()));
    load.replaceAllUsesWith(castTo(b, load.getType(), stored));
  } else {
    auto store = cast<util::GlobalStoreOp>(op);
    Value value = castTo(b, types.convertType(store.getValue().getType()), store.getValue());
    LLVM::StoreOp::create(b, value, address(store.getGlobalAttr()));
  }
  op->erase();
}

struct LowerGlobalsPass : impl::LowerGlobalsPassBase<LowerGlobalsPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    LLVMTypeConverter types(&getContext());
    addHandleConversions(types);
    for (auto global : module.getOps<util::GlobalOp>())
      if (!types.convertType(global.getType())) {
        global.emitError() << "cannot compile a global of type " << global.getType()
                           << "; use a tensor, a memref or a scalar";
        return signalPassFailure();
      }
    if (failed(gatherInitializers(module)))
      return signalPassFailure();

    for (auto function : module.getOps<FunctionOpInterface>())
      function->walk([&](Operation *op) {
        if (isa<util::GlobalLoadOp, util::GlobalStoreOp>(op))
          lowerAccess(op, types);
      });
    for (auto global : llvm::make_early_inc_range(module.getOps<util::GlobalOp>())) {
      OpBuilder b(global);
      LLVM::GlobalOp::create(b, global.getLoc(), types.convertType(global.getType()),
                             /*isConstant=*/false, LLVM::Linkage::Internal, global.getSymName(),
                             LLVM::ZeroAttr::get(&getContext()));
      global.erase();
    }
  }
};

} // namespace
} // namespace passlens::rt
