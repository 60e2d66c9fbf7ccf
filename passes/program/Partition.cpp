#include "passes/program/Partition.h"

#include "core/runtime/Abi.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace passlens::program {

using namespace mlir;

namespace {

/// A host function above this size drives a whole model. LLVM's optimizer is not linear in it.
constexpr size_t mostOpsToOptimize = 20000;

struct Node {
  SetVector<Operation *> uses;
  size_t size = 0;
  /// As a kernel's is.
  bool addressTaken = false;
  size_t part = 0;
};

using Nodes = llvm::MapVector<Operation *, Node>;

bool hasBody(Operation *op) {
  auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
  return function && !function.isExternal();
}

bool isDefinition(Operation *op) {
  auto global = dyn_cast<LLVM::GlobalOp>(op);
  return hasBody(op) || (global && (global.getValueOrNull() || global.getInitializerBlock()));
}

bool hasLoop(Operation *function) {
  for (auto blocks = llvm::scc_begin(&function->getRegion(0).front()); !blocks.isAtEnd(); ++blocks)
    if (blocks.hasCycle())
      return true;
  return false;
}

Nodes findUses(ModuleOp module) {
  SymbolTable symbols(module);
  Nodes nodes;
  for (Operation &op : module.getOps())
    nodes[&op];
  for (auto &[owner, node] : nodes)
    owner->walk([&, &node = node](Operation *op) {
      ++node.size;
      if (isa<LLVM::CallOp, LLVM::InvokeOp, LLVM::AddressOfOp, LLVM::GlobalCtorsOp,
              LLVM::GlobalDtorsOp>(op))
        op->getAttrDictionary().walk([&](FlatSymbolRefAttr name) {
          if (Operation *used = symbols.lookup(name.getAttr())) {
            node.uses.insert(used);
            nodes[used].addressTaken |= isa<LLVM::AddressOfOp>(op);
          }
        });
    });
  return nodes;
}

/// Kernels, host functions that loop or recurse, and all that those call.
SetVector<Operation *> functionsToOptimize(Nodes &nodes) {
  SetVector<Operation *> chosen;
  for (auto &[op, node] : nodes)
    if (hasBody(op) && (node.addressTaken || (node.size <= mostOpsToOptimize &&
                                              (node.uses.contains(op) || hasLoop(op)))))
      chosen.insert(op);
  for (size_t next = 0; next < chosen.size(); ++next)
    for (Operation *used : nodes[chosen[next]].uses)
      if (hasBody(used) && nodes[used].size <= mostOpsToOptimize)
        chosen.insert(used);
  return chosen;
}

/// Deals the functions to optimize to parts 1 and up, keeping callers with their callees so that
/// these can be inlined. Gives the number of parts.
size_t assignParts(Nodes &nodes, unsigned optimizedParts) {
  SetVector<Operation *> optimized = functionsToOptimize(nodes);
  llvm::EquivalenceClasses<Operation *> related;
  for (Operation *function : optimized) {
    related.insert(function);
    for (Operation *used : nodes[function].uses)
      if (optimized.contains(used))
        related.unionSets(function, used);
  }
  llvm::MapVector<Operation *, size_t> sizeByLeader;
  for (Operation *function : optimized)
    sizeByLeader[related.getLeaderValue(function)] += nodes[function].size;
  auto groups = sizeByLeader.takeVector();
  std::ranges::sort(groups, [](const auto &a, const auto &b) { return a.second > b.second; });

  std::vector<size_t> sizes(1 + std::min<size_t>(optimizedParts, groups.size()));
  for (auto [leader, size] : groups) {
    auto lightest = std::min_element(sizes.begin() + 1, sizes.end());
    *lightest += size;
    for (Operation *member : related.members(leader))
      nodes[member].part = lightest - sizes.begin();
  }
  return sizes.size();
}

std::string linkName(size_t number, StringRef name) {
  std::string plain = name.take_front(100).str();
  std::ranges::replace_if(plain, std::not_fn(llvm::isAlnum), '_');
  return plain + "." + std::to_string(number);
}

/// Parts link by name, so only code generation may narrow a symbol's linkage again.
void makeExternal(Operation *op) {
  op->removeAttr("comdat");
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op))
    function.setLinkage(LLVM::Linkage::External);
  else
    cast<LLVM::GlobalOp>(op).setLinkage(LLVM::Linkage::External);
}

Operation *declarationOf(Operation *op) {
  Operation *declaration = op->cloneWithoutRegions();
  declaration->setLoc(UnknownLoc::get(op->getContext()));
  if (auto global = dyn_cast<LLVM::GlobalOp>(declaration))
    global.removeValueAttr();
  return declaration;
}

} // namespace

Partition partition(ModuleOp module, unsigned optimizedParts) {
  Nodes nodes = findUses(module);
  size_t partCount = assignParts(nodes, optimizedParts);

  Partition result;
  for (size_t index = 0; index < partCount; ++index)
    result.parts.push_back({ModuleOp::create(module.getLoc()), /*optimize=*/index > 0});
  for (auto &[op, node] : nodes) {
    op->remove();
    result.parts[node.part].module->push_back(op);
    if (!isDefinition(op))
      continue;
    makeExternal(op);
    StringRef name = SymbolTable::getSymbolName(op);
    if (!name.starts_with(runtime::exportPrefix))
      result.definitions[name] = {linkName(result.definitions.size(), name)};
  }

  DenseSet<std::pair<size_t, Operation *>> declared;
  for (auto &[op, node] : nodes)
    for (Operation *used : node.uses) {
      if (nodes[used].part == node.part || !declared.insert({node.part, used}).second)
        continue;
      result.parts[node.part].module->push_back(declarationOf(used));
      auto definition = result.definitions.find(SymbolTable::getSymbolName(used));
      if (definition != result.definitions.end())
        definition->second.usedByOtherParts = true;
    }
  return result;
}

} // namespace passlens::program
