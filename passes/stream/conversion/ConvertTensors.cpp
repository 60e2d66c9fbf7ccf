#include "passes/stream/conversion/ResourceBuilder.h"

#include "mlir/Analysis/TopologicalSortUtils.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace passlens::stream {

#define GEN_PASS_DEF_CONVERTTENSORSPASS
#include "passes/stream/Passes.h.inc"

namespace {

bool hasTensor(TypeRange types) { return llvm::any_of(types, llvm::IsaPred<TensorType>); }

LogicalResult checkAllStorable(Location loc, TypeRange types) {
  return success(
      llvm::all_of(types, [&](Type type) { return succeeded(checkStorable(loc, type)); }));
}

/// For each tensor global: itself, now a resource, and then a global for each dynamic extent.
using GlobalParts = DenseMap<StringRef, SmallVector<util::GlobalOp>>;

FailureOr<GlobalParts> convertGlobals(ModuleOp module) {
  SymbolTable symbols(module);
  GlobalParts globals;
  for (util::GlobalOp global : llvm::to_vector(module.getOps<util::GlobalOp>())) {
    if (!isa<TensorType>(global.getType()))
      continue;
    if (failed(checkStorable(global.getLoc(), global.getType())))
      return failure();
    if (global.getInitialValueAttr())
      return global.emitError("passlens-stream-initialize-globals must run first");
    SmallVector<Type> types = expandTypes(global.getType());
    global.setType(types.front());
    SmallVector<util::GlobalOp> &parts = globals[global.getSymName()] = {global};
    OpBuilder b(module.getContext());
    for (auto [number, type] : llvm::enumerate(llvm::drop_begin(types))) {
      auto extent = util::GlobalOp::create(b, global.getLoc(),
                                           (global.getSymName() + "_extent" + Twine(number)).str(),
                                           global.getIsMutable(), type);
      symbols.insert(extent, std::next(parts.back()->getIterator()));
      parts.push_back(extent);
    }
  }
  return globals;
}

void convertSignature(FunctionOpInterface function) {
  auto expandAttributes = [&](TypeRange types, ArrayAttr attributes) {
    SmallVector<Attribute> expanded;
    for (auto [type, own] : llvm::zip_equal(types, attributes)) {
      expanded.push_back(own);
      expanded.append(expandTypes(type).size() - 1, DictionaryAttr::get(function.getContext()));
    }
    return ArrayAttr::get(function.getContext(), expanded);
  };
  if (ArrayAttr attributes = function.getArgAttrsAttr())
    function.setArgAttrsAttr(expandAttributes(function.getArgumentTypes(), attributes));
  if (ArrayAttr attributes = function.getResAttrsAttr())
    function.setResAttrsAttr(expandAttributes(function.getResultTypes(), attributes));
  function.setFunctionTypeAttr(TypeAttr::get(function.cloneTypeWith(
      expandTypes(function.getArgumentTypes()), expandTypes(function.getResultTypes()))));
}

/// Converts the body of one function. The old ops and arguments stay until all uses are gone.
class FunctionConverter {
public:
  FunctionConverter(FunctionOpInterface function, const GlobalParts &globals)
      : function(function), globals(globals), b(function) {}

  LogicalResult run() {
    IRRewriter rewriter(function.getContext());
    (void)eraseUnreachableBlocks(rewriter, function->getRegions());
    if (failed(convertRegion(function.getFunctionBody())))
      return failure();
    for (Operation *op : llvm::reverse(replaced))
      op->erase();
    for (auto [block, count] : oldArguments)
      block->eraseArguments(0, count);
    return success();
  }

private:
  LogicalResult convertRegion(Region &region) {
    for (Block *block : getBlocksSortedByDominance(region)) {
      auto ops = llvm::to_vector(llvm::make_pointer_range(*block));
      if (failed(convertArguments(*block)))
        return failure();
      for (Operation *op : ops)
        if (failed(convertOp(op)))
          return failure();
    }
    return success();
  }

  LogicalResult convertArguments(Block &block) {
    SmallVector<Value> old(block.getArguments());
    if (!hasTensor(ValueRange(old)))
      return success();
    if (failed(checkAllStorable(block.getParentOp()->getLoc(), ValueRange(old))))
      return failure();
    for (Value argument : old)
      for (Type type : expandTypes(argument.getType()))
        block.addArgument(type, argument.getLoc());
    b.setLoc(block.getParentOp()->getLoc());
    b.setInsertionPointToStart(&block);
    b.bind(old, block.getArguments().drop_front(old.size()));
    oldArguments.emplace_back(&block, old.size());
    return success();
  }

  LogicalResult convertOp(Operation *op) {
    if (!hasTensor(op->getOperandTypes()) && !hasTensor(op->getResultTypes()) &&
        !isa<flow::DispatchOp>(op))
      return success(llvm::all_of(
          op->getRegions(), [&](Region &region) { return succeeded(convertRegion(region)); }));
    if (failed(checkAllStorable(op->getLoc(), op->getResultTypes())))
      return failure();
    if (isa<func::CallIndirectOp>(op))
      return op->emitOpError("cannot pass tensors; run passlens-resolve-indirect-calls first");
    b.startOp(op);
    if (convertTerminator(op))
      return success();
    if (!convertPassThrough(op) && !convertFlowOp(b, op) && !convertBridge(b, op))
      return op->emitOpError(
          "cannot be compiled with these tensors; express it with linalg and "
          "tensor ops on ranked tensors, which the flow phase turns into kernels");
    replaced.push_back(op);
    return success();
  }

  bool convertTerminator(Operation *op) {
    if (auto branch = dyn_cast<BranchOpInterface>(op)) {
      for (unsigned index : llvm::seq(op->getNumSuccessors())) {
        MutableOperandRange passed =
            branch.getSuccessorOperands(index).getMutableForwardedOperands();
        passed.assign(b.expand(passed.getAsOperandRange()));
      }
      return true;
    }
    if (!op->hasTrait<OpTrait::ReturnLike>() || op->getParentOp() != function)
      return false;
    op->setOperands(b.expand(op->getOperands()));
    return true;
  }

  /// Converts an op that only hands tensors on.
  bool convertPassThrough(Operation *op) {
    SmallVector<Value> results;
    auto select = dyn_cast<arith::SelectOp>(op);
    if (isa<func::CallOp, util::CallOp, util::OptimizationBarrierOp>(op)) {
      NamedAttrList attributes(op->getAttrDictionary());
      attributes.erase("arg_attrs");
      attributes.erase("res_attrs");
      OperationState state(op->getLoc(), op->getName(), b.expand(op->getOperands()),
                           expandTypes(op->getResultTypes()), attributes);
      results = static_cast<OpBuilder &>(b).create(state)->getResults();
    } else if (select && select.getCondition().getType().isInteger()) {
      for (auto [yes, no] :
           llvm::zip_equal(b.expand(select.getTrueValue()), b.expand(select.getFalseValue())))
        results.push_back(b.createOrFold<arith::SelectOp>(select.getCondition(), yes, no));
    } else if (auto load = dyn_cast<util::GlobalLoadOp>(op)) {
      for (util::GlobalOp part : globals.at(load.getGlobal()))
        results.push_back(util::GlobalLoadOp::create(b, part.getType(), part.getSymName()));
    } else if (auto store = dyn_cast<util::GlobalStoreOp>(op)) {
      SmallVector<util::GlobalOp> parts = globals.at(store.getGlobal());
      for (auto [value, part] : llvm::zip_equal(b.expand(store.getValue()), parts))
        util::GlobalStoreOp::create(b, value, part.getSymName());
    } else {
      return false;
    }
    b.bind(op->getResults(), results);
    return true;
  }

  FunctionOpInterface function;
  const GlobalParts &globals;
  ResourceBuilder b;
  SmallVector<Operation *> replaced;
  SmallVector<std::pair<Block *, unsigned>> oldArguments;
};

LogicalResult convertFunction(FunctionOpInterface function, const GlobalParts &globals) {
  bool takesOrGivesTensors =
      hasTensor(function.getArgumentTypes()) || hasTensor(function.getResultTypes());
  if (takesOrGivesTensors && function.isExternal())
    return emitError(function.getLoc())
           << "@" << function.getName()
           << " has no body, so it cannot take or return tensors; declare it with memrefs";
  if (failed(checkAllStorable(function.getLoc(), function.getResultTypes())) ||
      failed(FunctionConverter(function, globals).run()))
    return failure();
  if (takesOrGivesTensors)
    convertSignature(function);
  return success();
}

struct ConvertTensorsPass : impl::ConvertTensorsPassBase<ConvertTensorsPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    for (auto executable : llvm::make_early_inc_range(module.getOps<flow::ExecutableOp>()))
      if (failed(convertExecutable(executable)))
        return signalPassFailure();
    FailureOr<GlobalParts> globals = convertGlobals(module);
    if (failed(globals))
      return signalPassFailure();
    for (auto function : module.getOps<FunctionOpInterface>())
      if (failed(convertFunction(function, *globals)))
        return signalPassFailure();
  }
};

} // namespace
} // namespace passlens::stream
