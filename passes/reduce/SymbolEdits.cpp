#include "passes/reduce/Edits.h"
#include "passes/reduce/Mender.h"

#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;

namespace passlens::reduce {
namespace {

StringAttr symbolName(Operation *op) {
  return op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
}

/// Each function of which `picks` takes any of `count` arguments or results, with those.
SmallVector<std::pair<FunctionOpInterface, BitVector>>
pickOfFunctions(Operation *root, function_ref<unsigned(FunctionOpInterface)> count,
                function_ref<bool(FunctionOpInterface, unsigned)> picks) {
  SmallVector<std::pair<FunctionOpInterface, BitVector>> picked;
  root->walk([&](FunctionOpInterface function) {
    BitVector positions;
    for (unsigned index : llvm::seq(count(function)))
      positions.push_back(picks(function, index));
    if (positions.any())
      picked.emplace_back(function, std::move(positions));
  });
  return picked;
}

/// An op cannot lose results, so the call is made anew.
void dropCallResults(Operation *call, const BitVector &dropped, Mender &mender) {
  SmallVector<Value> kept;
  for (OpResult result : call->getResults()) {
    if (dropped[result.getResultNumber()])
      mender.replace(result, call);
    else
      kept.push_back(result);
  }
  Operation *shorter = OpBuilder(call).insert(Operation::create(
      call->getLoc(), call->getName(), ValueRange(kept).getTypes(), call->getOperands(),
      call->getRawDictionaryAttrs(), call->getPropertiesStorage(), call->getSuccessors(), 0));
  for (auto [before, after] : llvm::zip_equal(kept, shorter->getResults()))
    before.replaceAllUsesWith(after);
  call->erase();
}

} // namespace

void eraseSymbols(Operation *root, Picker &picker) {
  SmallVector<Operation *> symbols;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    // The symbols inside a table are offered one by one, and the table once it is empty.
    bool isTable = op->hasTrait<OpTrait::SymbolTable>();
    if (!isTable && symbolName(op) && picker.picks())
      symbols.push_back(op);
    return isTable ? WalkResult::advance() : WalkResult::skip();
  });
  if (symbols.empty())
    return;

  SymbolUsers users = findSymbolUsers(root);
  DenseSet<Operation *> doomed(llvm::from_range, symbols);
  for (Operation *symbol : symbols)
    for (Operation *user : users.lookup(symbolName(symbol)))
      if (user != root && !symbolName(user) && !user->hasTrait<OpTrait::IsTerminator>())
        doomed.insert(user);
  SmallVector<Operation *> outermost;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!doomed.contains(op))
      return WalkResult::advance();
    outermost.push_back(op);
    return WalkResult::skip();
  });
  Mender mender(root, Repair::Signature);
  for (Operation *op : llvm::reverse(outermost))
    mender.erase(op);
}

void dropArguments(Operation *root, Picker &picker) {
  auto picked = pickOfFunctions(
      root, [](FunctionOpInterface function) { return function.getNumArguments(); },
      [&](FunctionOpInterface function, unsigned index) {
        return (function.isExternal() || function.getArgument(index).use_empty()) && picker.picks();
      });
  if (picked.empty())
    return;
  SymbolUsers users = findSymbolUsers(root);
  for (auto &[function, dropped] : picked) {
    if (failed(changeArguments(function, [&] { return function.eraseArguments(dropped); })))
      continue;
    for (Operation *user : users.lookup(symbolName(function)))
      if (auto call = dyn_cast<CallOpInterface>(user);
          call && call.getArgOperands().size() == dropped.size())
        for (int index = dropped.find_last(); index >= 0; index = dropped.find_prev(index))
          call.getArgOperandsMutable().erase(index);
  }
}

void dropResults(Operation *root, Picker &picker) {
  auto picked = pickOfFunctions(
      root, [](FunctionOpInterface function) { return function.getNumResults(); },
      [&](FunctionOpInterface, unsigned) { return picker.picks(); });
  if (picked.empty())
    return;
  SymbolUsers users = findSymbolUsers(root);
  Mender mender(root, Repair::Signature);
  for (auto &[function, dropped] : picked) {
    SmallVector<Operation *> returns = returnsOf(function);
    if (failed(eraseResults(function, dropped)))
      continue;
    for (Operation *exit : returns)
      exit->eraseOperands(dropped);
    for (Operation *user : users.lookup(symbolName(function)))
      if (isa<CallOpInterface>(user) && user->getNumResults() == dropped.size())
        dropCallResults(user, dropped, mender);
  }
}

} // namespace passlens::reduce
