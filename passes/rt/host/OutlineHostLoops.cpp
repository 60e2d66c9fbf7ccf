#include "passes/rt/Passes.h"

#include "passes/check/Check.h"
#include "passes/hal/Hal.h"
#include "passes/rt/encoding/ModuleSymbols.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

namespace passlens::rt {

#define GEN_PASS_DEF_OUTLINEHOSTLOOPSPASS
#include "passes/rt/Passes.h.inc"

using namespace mlir;

namespace {

bool usesRuntime(Operation *root) {
  return root
      ->walk([](Operation *op) {
        bool uses = isa_and_present<hal::HalDialect, check::CheckDialect>(op->getDialect());
        return uses ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Stack memory would not outlive a new function, and the loop might hand it on.
bool allocatesOnStack(Operation *root) {
  return root->walk([](memref::AllocaOp) { return WalkResult::interrupt(); }).wasInterrupted();
}

bool isHostLoop(Operation &op) {
  return isa<LoopLikeOpInterface, linalg::LinalgOp>(op) && !usesRuntime(&op) &&
         (op.getNumResults() == 0 || !allocatesOnStack(&op));
}

void outline(Operation *loop, func::FuncOp parent, ModuleSymbols &symbols) {
  SetVector<Value> used(loop->operand_begin(), loop->operand_end());
  getUsedValuesDefinedAbove(loop->getRegions(), used);
  auto isConstant = [](Value value) { return matchPattern(value, m_Constant()); };
  auto arguments = llvm::filter_to_vector(used, std::not_fn(isConstant));

  ImplicitLocOpBuilder b(loop->getLoc(), parent);
  auto function = func::FuncOp::create(
      b, "", b.getFunctionType(ValueRange(arguments).getTypes(), loop->getResultTypes()));
  function.setPrivate();
  symbols.name(function, (parent.getSymName() + "_loop").str());

  b.setInsertionPointToStart(function.addEntryBlock());
  IRMapping mapping;
  mapping.map(arguments, function.getArguments());
  for (Value constant : llvm::make_filter_range(used, isConstant))
    b.clone(*constant.getDefiningOp(), mapping);
  func::ReturnOp::create(b, b.clone(*loop, mapping)->getResults());

  b.setInsertionPoint(loop);
  loop->replaceAllUsesWith(func::CallOp::create(b, function, arguments));
  loop->erase();
}

struct OutlineHostLoopsPass : impl::OutlineHostLoopsPassBase<OutlineHostLoopsPass> {
  void runOnOperation() override {
    ModuleSymbols symbols(getOperation());
    for (auto function : llvm::to_vector(getOperation().getOps<func::FuncOp>())) {
      if (!usesRuntime(function))
        continue;
      for (Operation &op : llvm::make_early_inc_range(function.getOps()))
        if (isHostLoop(op))
          outline(&op, function, symbols);
    }
  }
};

} // namespace
} // namespace passlens::rt
