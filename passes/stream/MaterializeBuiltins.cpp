#include "passes/stream/Passes.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace mlir;

namespace passlens::stream {

#define GEN_PASS_DEF_MATERIALIZEBUILTINSPASS
#include "passes/stream/Passes.h.inc"

namespace {

constexpr int64_t kElementBytes = 8;

/// {0} is the name. {1} is the offset's parameter or {2} its definition.
constexpr const char *kKernel = R"mlir(
stream.executable private @{0} {{
  stream.executable.export public @{0}
  builtin.module {{
    func.func @{0}(%value: i64, {1} %count: index, %binding: !stream.binding) {{
      {2}
      %out = stream.binding.subspan %binding[%offset]
          : !stream.binding -> !flow.dispatch.tensor<writeonly:tensor<?xi64>>{{%count}
      %empty = tensor.empty(%count) : tensor<?xi64>
      %filled = linalg.fill ins(%value : i64) outs(%empty : tensor<?xi64>) -> tensor<?xi64>
      flow.dispatch.tensor.store %filled, %out, offsets = [0], sizes = [%count], strides = [1]
          : tensor<?xi64> -> !flow.dispatch.tensor<writeonly:tensor<?xi64>>{{%count}
      return
    }
  }
})mlir";

Value byteLength(Operation *op) {
  if (auto fill = dyn_cast<BuiltinFillI64Op>(op))
    return fill.getLength();
  return cast<BuiltinSplatI64Op>(op).getResultSize();
}

/// The export that carries out ops like `sample`, added to the module unless it is there already.
SymbolRefAttr findOrAddKernel(SymbolTable &symbols, Operation *sample) {
  bool isFill = isa<BuiltinFillI64Op>(sample);
  StringRef name = isFill ? "__builtin_fill_i64" : "__builtin_splat_i64";
  std::string text = llvm::formatv(kKernel, name, isFill ? "%offset: index," : "",
                                   isFill ? "" : "%offset = arith.constant 0 : index");
  Block parsed;
  if (failed(parseSourceString(text, &parsed, ParserConfig(sample->getContext()))))
    return {};
  auto wanted = cast<ExecutableOp>(parsed.front());

  auto module = cast<ModuleOp>(symbols.getOp());
  auto executables = module.getOps<ExecutableOp>();
  auto same = llvm::find_if(executables, [&](ExecutableOp other) {
    return other.getSymName().starts_with(name) &&
           OperationEquivalence::isRegionEquivalentTo(&other.getRegion(), &wanted.getRegion(),
                                                      OperationEquivalence::IgnoreLocations);
  });
  auto exported = FlatSymbolRefAttr::get(sample->getContext(), name);
  if (same != executables.end())
    return SymbolRefAttr::get((*same).getSymNameAttr(), exported);

  wanted.walk([&](Block *block) {
    for (BlockArgument argument : block->getArguments())
      argument.setLoc(sample->getLoc());
  });
  wanted.walk([&](Operation *op) { op->setLoc(sample->getLoc()); });
  wanted->remove();
  return SymbolRefAttr::get(symbols.insert(wanted, module.getBody()->begin()), exported);
}

void replaceWithDispatch(Operation *op, SymbolRefAttr kernel) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  Value count = b.createOrFold<arith::DivUIOp>(byteLength(op),
                                               arith::ConstantIndexOp::create(b, kElementBytes));
  Value one = arith::ConstantIndexOp::create(b, 1);
  SmallVector<Value> workload = {count, one, one};
  AsyncDispatchOp dispatch;
  if (auto fill = dyn_cast<BuiltinFillI64Op>(op)) {
    SmallVector<Value> arguments = {fill.getTarget(), fill.getValue(), fill.getOffset(), count};
    dispatch = AsyncDispatchOp::create(b, fill.getType(), kernel, workload, arguments,
                                       fill.getTargetSize(), fill.getTargetSize(),
                                       b.getDenseI64ArrayAttr({0}), fill.getAffinityAttr());
  } else {
    auto splat = cast<BuiltinSplatI64Op>(op);
    SmallVector<Value> arguments = {splat.getValue(), count};
    dispatch = AsyncDispatchOp::create(b, splat.getType(), kernel, workload, arguments, {},
                                       splat.getResultSize(), nullptr, splat.getAffinityAttr());
  }
  dispatch->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  op->replaceAllUsesWith(dispatch);
  op->erase();
}

struct MaterializeBuiltinsPass : impl::MaterializeBuiltinsPassBase<MaterializeBuiltinsPass> {
  void runOnOperation() override {
    std::map<StringRef, SmallVector<Operation *>> byName;
    auto collect = [&](Operation *op) -> WalkResult {
      if (!isa<BuiltinFillI64Op, BuiltinSplatI64Op>(op))
        return WalkResult::advance();
      APInt length;
      if (matchPattern(byteLength(op), m_ConstantInt(&length)) && length.urem(kElementBytes) != 0)
        return op->emitOpError() << "covers " << length.getSExtValue()
                                 << " bytes, which is not a multiple of " << kElementBytes;
      byName[op->getName().getStringRef()].push_back(op);
      return WalkResult::advance();
    };
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      if (function.walk(collect).wasInterrupted())
        return signalPassFailure();

    SymbolTable symbols(getOperation());
    for (ArrayRef<Operation *> ops : llvm::make_second_range(byName)) {
      SymbolRefAttr kernel = findOrAddKernel(symbols, ops.front());
      if (!kernel)
        return signalPassFailure();
      for (Operation *op : ops)
        replaceWithDispatch(op, kernel);
    }
  }
};

} // namespace
} // namespace passlens::stream
