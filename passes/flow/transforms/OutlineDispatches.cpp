#include "passes/flow/transforms/Kernels.h"
#include "passes/flow/transforms/Passes.h"
#include "passes/util/Rewriting.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace passlens::flow {

#define GEN_PASS_DEF_OUTLINEDISPATCHES
#include "passes/flow/transforms/Passes.h.inc"

namespace {

/// The op that says most about a kernel: its reduction, or else its last linalg op.
StringRef mainOpName(Region &body) {
  StringRef name = "copy";
  body.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<LoopLikeOpInterface>(op)) {
      name = "loop";
      return WalkResult::interrupt();
    }
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    if (!structured)
      return WalkResult::advance();
    bool reduces = structured.getNumReductionLoops() > 0;
    if (!isa<linalg::GenericOp, linalg::MapOp>(op))
      name = op->getName().stripDialect();
    else
      name = reduces ? "reduce" : "elementwise";
    return reduces ? WalkResult::interrupt() : WalkResult::skip();
  });
  return name;
}

/// Such as `matmul_Dx8xf32`.
std::string summarize(DispatchWorkgroupsOp dispatch) {
  std::string summary = mainOpName(dispatch.getBody()).str();
  if (dispatch.getNumResults() == 0)
    return summary;
  auto type = cast<RankedTensorType>(dispatch.getType(0));
  llvm::raw_string_ostream stream(summary);
  stream << '_';
  for (int64_t extent : type.getShape())
    stream << (ShapedType::isDynamic(extent) ? "D" : std::to_string(extent)) << 'x';
  stream << type.getElementType();
  llvm::erase_if(summary, [](char letter) { return !llvm::isAlnum(letter) && letter != '_'; });
  return summary;
}

void outline(DispatchWorkgroupsOp dispatch, Operation *function, StringRef name,
             SymbolTable &symbols) {
  Location loc = dispatch.getLoc();
  OpBuilder builder(dispatch.getContext());
  auto executable = ExecutableOp::create(builder, loc, name, builder.getStringAttr("private"));
  StringAttr unique = symbols.insert(executable, function->getIterator());
  std::string kernelName = (unique.strref() + "_" + summarize(dispatch)).str();

  builder.createBlock(&executable.getRegion());
  auto entry = ExecutableExportOp::create(builder, loc, kernelName, StringAttr());
  builder.setInsertionPointToStart(ModuleOp::create(builder, loc).getBody());
  auto kernel = func::FuncOp::create(
      builder, loc, kernelName, builder.getFunctionType(dispatch.getBody().getArgumentTypes(), {}));
  kernel.getBody().takeBody(dispatch.getBody());
  IRRewriter rewriter(builder);
  for (Block &block : kernel.getBody())
    if (auto end = dyn_cast<ReturnOp>(block.getTerminator())) {
      rewriter.setInsertionPoint(end);
      rewriter.replaceOpWithNewOp<func::ReturnOp>(end);
    }

  rewriter.setInsertionPoint(dispatch);
  auto call = DispatchOp::create(
      rewriter, loc, dispatch.getResultTypes(),
      SymbolRefAttr::get(unique, FlatSymbolRefAttr::get(entry.getSymNameAttr())),
      dispatch.getWorkload(), dispatch.getArguments(), dispatch.getArgumentDims(),
      dispatch.getResultDims(), dispatch.getTiedOperandsAttr());
  util::carryAttributes(dispatch, call);
  rewriter.replaceOp(dispatch, call);
}

struct OutlineDispatchesPass : impl::OutlineDispatchesBase<OutlineDispatchesPass> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    llvm::StringMap<int> counts;
    for (auto function : getOperation().getOps<FunctionOpInterface>()) {
      auto symbol = function->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
      StringRef stem = symbol ? symbol.strref() : "initializer";
      function.walk([&](DispatchWorkgroupsOp dispatch) {
        if (matchesItsBody(dispatch))
          return outline(dispatch, function, (stem + "_dispatch_" + Twine(counts[stem]++)).str(),
                         symbols);
        dispatch.emitOpError("needs a block argument for each operand, and then a binding for "
                             "each result that is not tied");
        signalPassFailure();
      });
    }
  }
};

} // namespace
} // namespace passlens::flow
