#include "passes/flow/transforms/Passes.h"

#include "mlir/IR/OperationSupport.h"

#include <unordered_map>

using namespace mlir;

namespace passlens::flow {

#define GEN_PASS_DEF_DEDUPLICATEEXECUTABLES
#include "passes/flow/transforms/Passes.h.inc"

namespace {

/// The kernel of a private executable that holds nothing else, or null.
func::FuncOp onlyKernel(ExecutableOp executable) {
  Block *body = executable.getInnerModule().getBody();
  if (executable.isPublic() || !llvm::hasSingleElement(*body) ||
      !llvm::hasSingleElement(executable.getOps<ExecutableExportOp>()))
    return nullptr;
  return dyn_cast<func::FuncOp>(body->front());
}

/// Covers how the ops are connected too, or kernels that differ only in that would all collide.
size_t hashKernel(func::FuncOp kernel) {
  DenseMap<Value, unsigned> numbers;
  auto hashValue = [&](Value value) {
    return llvm::hash_value(numbers.try_emplace(value, numbers.size()).first->second);
  };
  llvm::hash_code hash = hash_value(kernel.getFunctionType());
  kernel.getBody().walk([&](Operation *op) {
    hash = llvm::hash_combine(
        hash, OperationEquivalence::computeHash(op, hashValue, hashValue,
                                                OperationEquivalence::IgnoreLocations));
  });
  return hash;
}

bool areEquivalent(func::FuncOp lhs, func::FuncOp rhs) {
  return lhs->getDiscardableAttrDictionary() == rhs->getDiscardableAttrDictionary() &&
         OperationEquivalence::isRegionEquivalentTo(&lhs.getBody(), &rhs.getBody(),
                                                    OperationEquivalence::IgnoreLocations);
}

SymbolRefAttr entryPoint(func::FuncOp kernel) {
  return SymbolRefAttr::get(kernel->getParentOfType<ExecutableOp>().getSymNameAttr(),
                            FlatSymbolRefAttr::get(kernel.getSymNameAttr()));
}

struct DeduplicateExecutablesPass : impl::DeduplicateExecutablesBase<DeduplicateExecutablesPass> {
  void runOnOperation() override {
    std::unordered_map<size_t, SmallVector<func::FuncOp>> originals;
    DenseMap<SymbolRefAttr, SymbolRefAttr> renamed;
    for (auto executable : llvm::make_early_inc_range(getOperation().getOps<ExecutableOp>())) {
      func::FuncOp kernel = onlyKernel(executable);
      if (!kernel)
        continue;
      SmallVector<func::FuncOp> &similar = originals[hashKernel(kernel)];
      auto *original =
          llvm::find_if(similar, [&](func::FuncOp other) { return areEquivalent(kernel, other); });
      if (original == similar.end()) {
        similar.push_back(kernel);
        continue;
      }
      renamed[entryPoint(kernel)] = entryPoint(*original);
      executable.erase();
    }
    getOperation().walk([&](DispatchOp dispatch) {
      if (SymbolRefAttr original = renamed.lookup(dispatch.getEntryPoint()))
        dispatch.setEntryPointAttr(original);
    });
  }
};

} // namespace
} // namespace passlens::flow
