#include "passes/rt/ContextNeeds.h"

#include "passes/rt/Rt.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace passlens::rt {

using namespace mlir;

StringAttr customCallName(Operation *function) {
  if (auto name = function->getAttrOfType<StringAttr>(directCustomCallAttr))
    return name;
  return function->getAttrOfType<StringAttr>(customCallAttr);
}

namespace {

/// Adds all that `edges` lead to from the members of `set`.
template <typename Set, typename Edges>
void addReachable(Set &set, Edges &edges) {
  for (size_t next = 0; next < set.size(); ++next)
    set.insert_range(edges[set[next]]);
}

} // namespace

FunctionOpInterface ContextNeeds::calleeOf(CallOpInterface call) const {
  auto symbol = dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee());
  if (!symbol || !isa<FlatSymbolRefAttr>(symbol))
    return nullptr;
  return symbols.lookup<FunctionOpInterface>(symbol.getRootReference());
}

LogicalResult ContextNeeds::verifyMarks(FunctionOpInterface function) {
  bool isCustom = function->hasAttr(customCallAttr) || function->hasAttr(directCustomCallAttr);
  if (isCustom && (!customCallName(function) || !function.isExternal()))
    return function.emitError() << "a custom call must be a declaration with a string in '"
                                << customCallAttr << "' or '" << directCustomCallAttr << "'";
  if (!function->hasAttr(entrypointAttr))
    return success();
  if (function.isExternal() || isa<LLVM::LLVMFuncOp>(*function))
    return function.emitError("an entry point must be a func.func or util.func with a body");
  if (!callers[function].empty() || frozen.contains(function))
    return function.emitError("an entry point can only be called by the runtime; move its body "
                              "to a function that all its callers share");
  return success();
}

void ContextNeeds::findCalls(Operation &user) {
  auto uses = SymbolTable::getSymbolUses(&user);
  if (!uses)
    return;
  for (const SymbolTable::SymbolUse &use : *uses) {
    auto used = symbols.lookup<FunctionOpInterface>(use.getSymbolRef().getRootReference());
    auto call = dyn_cast<CallOpInterface>(use.getUser());
    if (used && call && calleeOf(call) == used) {
      callees[&user].push_back(used);
      callers[used].push_back(&user);
    } else if (used) {
      frozen.insert(used);
    }
  }
}

LogicalResult ContextNeeds::analyze() {
  for (Operation &op : module.getOps())
    findCalls(op);

  Functions entries, ours;
  for (auto function : module.getOps<FunctionOpInterface>()) {
    if (failed(verifyMarks(function)))
      return failure();
    if (function->hasAttr(entrypointAttr))
      entries.insert(function);
    if (function->hasAttr(entrypointAttr) || function.isPrivate())
      ours.insert(function);
  }
  if (entries.empty())
    return success();
  addReachable(ours, callees);
  for (Operation &op : module.getOps())
    if (!ours.contains(&op) || isa<LLVM::LLVMFuncOp>(op))
      frozen.insert(&op);
  addReachable(frozen, callees);

  for (Operation *function : ours) {
    for (Operation *callee : callees[function]) {
      if (!customCallName(callee))
        continue;
      if (frozen.contains(function))
        return function->emitError()
               << "this function makes the custom call " << customCallName(callee)
               << ", so it needs the runtime's context, but it is used where none can be passed; "
                  "call it only directly, and only from entry points and their callees";
      withContext.insert(function);
      if (!callee->hasAttr(infallibleAttr))
        fallible.insert(function);
    }
    if (!frozen.contains(function) &&
        !cast<FunctionOpInterface>(function).getFunctionBody().getOps<cf::AssertOp>().empty())
      fallible.insert(function);
  }
  addReachable(fallible, callers);
  withContext.insert_range(fallible);
  addReachable(withContext, callers);
  withContext.insert_range(entries);
  return success();
}

} // namespace passlens::rt
