#include "passes/rt/ContextNeeds.h"
#include "passes/rt/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace passlens::rt {

#define GEN_PASS_DEF_CONVERTTOENTRYPOINTPASS
#include "passes/rt/Passes.h.inc"

using namespace mlir;

namespace {

/// The declaration's attributes, overridden by the call's, less those meant for the compiler.
NamedAttrList customCallAttributes(Operation *declaration, Operation *call) {
  NamedAttrList attributes;
  for (Operation *op : {declaration, call})
    for (NamedAttribute attribute : op->getDiscardableAttrs()) {
      StringRef dialect = attribute.getName().strref().split('.').first;
      if (!attribute.getName().strref().contains('.') || (dialect != "rt" && dialect != "llvm"))
        attributes.set(attribute.getName(), attribute.getValue());
    }
  return attributes;
}

/// Gives one function the context, and makes it report failures instead of aborting.
class FunctionRewriter {
public:
  FunctionRewriter(FunctionOpInterface function, const ContextNeeds &needs)
      : function(function), body(function.getFunctionBody()), needs(needs),
        isEntry(function->hasAttr(entrypointAttr)), originalResults(function.getResultTypes()),
        builder(function.getContext()) {}

  LogicalResult run() {
    SmallVector<Operation *> ops;
    body.walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op->hasTrait<OpTrait::IsIsolatedFromAbove>() && op->getNumRegions())
        return WalkResult::skip();
      ops.push_back(op);
      return WalkResult::advance();
    });
    if (failed(rewriteSignature()))
      return function.emitOpError("cannot take the runtime's context");
    // Going backwards, each split of a block moves only the few ops up to the previous split.
    for (Operation *op : llvm::reverse(ops)) {
      builder.setInsertionPoint(op);
      if (auto assertion = dyn_cast<cf::AssertOp>(op))
        rewriteAssertion(assertion);
      else if (auto call = dyn_cast<CallOpInterface>(op))
        rewriteCall(call);
      else if (op->hasTrait<OpTrait::ReturnLike>() && op->getParentRegion() == &body)
        rewriteReturn(op);
    }
    function->removeAttr(entrypointAttr);
    return success();
  }

private:
  LogicalResult rewriteSignature() {
    if (failed(function.insertArgument(0, builder.getType<KernelContextType>(), {},
                                       function.getLoc())))
      return failure();
    context = body.getArgument(0);
    if (isEntry)
      return function.eraseResults(llvm::BitVector(originalResults.size(), true));
    if (needs.canFail(function))
      return function.insertResult(0, builder.getI1Type(), {});
    return success();
  }

  void rewriteReturn(Operation *op) {
    if (isEntry) {
      for (auto [index, value] : llvm::enumerate(op->getOperands()))
        SetOutputOp::create(builder, op->getLoc(), context, index, value);
      op->setOperands({});
    } else if (needs.canFail(function)) {
      op->insertOperands(0, {arith::ConstantIntOp::create(builder, op->getLoc(), 1, 1)});
    }
  }

  void rewriteAssertion(cf::AssertOp assertion) {
    if (assertion->getParentRegion() != &body)
      return;
    leaveUnless(assertion.getArg(), assertion, assertion.getMsgAttr());
    assertion.erase();
  }

  void rewriteCall(CallOpInterface call) {
    FunctionOpInterface callee = needs.calleeOf(call);
    if (!callee)
      return;
    if (StringAttr name = customCallName(callee))
      return rewriteCustomCall(call, callee, name);
    if (!needs.takesContext(callee))
      return;

    bool canFail = needs.canFail(callee);
    OperationState state(call.getLoc(), call->getName());
    state.addOperands(context);
    state.addOperands(call->getOperands());
    state.addAttributes(call->getAttrs());
    // These lists go by position.
    state.attributes.erase("arg_attrs");
    state.attributes.erase("res_attrs");
    if (canFail)
      state.addTypes(builder.getI1Type());
    state.addTypes(call->getResultTypes());
    Operation *replacement = builder.create(state);
    if (canFail)
      leaveUnless(replacement->getResult(0), call, /*message=*/nullptr);
    call->replaceAllUsesWith(replacement->getResults().drop_front(canFail ? 1 : 0));
    call->erase();
  }

  void rewriteCustomCall(CallOpInterface call, FunctionOpInterface declaration, StringAttr name) {
    auto customCall = CustomCallOp::create(
        builder, call.getLoc(), builder.getType<StatusType>(), call->getResultTypes(), context,
        name.getValue(), declaration->hasAttr(directCustomCallAttr), call.getArgOperands());
    customCall->setDiscardableAttrs(customCallAttributes(declaration, call));
    if (!declaration->hasAttr(infallibleAttr)) {
      Value ok =
          IsOkOp::create(builder, call.getLoc(), builder.getI1Type(), customCall.getStatus());
      leaveUnless(ok, call, builder.getStringAttr("custom call '" + name.getValue() + "' failed"));
    }
    call->replaceAllUsesWith(customCall.getOutputs());
    call->erase();
  }

  /// Goes on to `next` only if `ok`. There is no message if a callee has already set the error.
  void leaveUnless(Value ok, Operation *next, StringAttr message) {
    Location loc = next->getLoc();
    // No branch can leave a nested region.
    if (next->getParentRegion() != &body) {
      cf::AssertOp::create(builder, loc, ok, message ? message.getValue() : "a call failed");
      return;
    }
    Block *head = next->getBlock();
    Block *tail = head->splitBlock(next);
    Block *exit = failureBlock(loc, message);
    builder.setInsertionPointToEnd(head);
    cf::CondBranchOp::create(builder, loc, ok, tail, exit);
  }

  Block *failureBlock(Location loc, StringAttr message) {
    Block *&block = failureBlocks[message];
    if (block)
      return block;
    // Ops are visited backwards, so this leaves the blocks in the order of their causes.
    block =
        firstFailure ? builder.createBlock(firstFailure) : builder.createBlock(&body, body.end());
    firstFailure = block;
    if (message)
      SetErrorOp::create(builder, loc, context, message);
    SmallVector<Value> results;
    if (!isEntry) {
      results.push_back(arith::ConstantIntOp::create(builder, loc, 0, 1));
      for (Type type : originalResults)
        results.push_back(ub::PoisonOp::create(builder, loc, type));
    }
    // func.func ends in func.return, and util.func in util.return.
    builder.create(loc, builder.getStringAttr(function->getDialect()->getNamespace() + ".return"),
                   results);
    return block;
  }

  FunctionOpInterface function;
  Region &body;
  const ContextNeeds &needs;
  bool isEntry;
  SmallVector<Type> originalResults;
  OpBuilder builder;
  Value context;
  DenseMap<Attribute, Block *> failureBlocks;
  Block *firstFailure = nullptr;
};

void eraseUnusedDeclarations(ModuleOp module) {
  auto uses = SymbolTable::getSymbolUses(&module.getBodyRegion());
  if (!uses)
    return;
  DenseSet<StringAttr> used;
  for (const SymbolTable::SymbolUse &use : *uses)
    used.insert(use.getSymbolRef().getRootReference());
  for (auto function : llvm::make_early_inc_range(module.getOps<FunctionOpInterface>()))
    if (customCallName(function) && !used.contains(function.getNameAttr()))
      function.erase();
}

struct ConvertToEntrypointPass : impl::ConvertToEntrypointPassBase<ConvertToEntrypointPass> {
  void runOnOperation() override {
    ContextNeeds needs(getOperation());
    if (failed(needs.analyze()))
      return signalPassFailure();
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      if (needs.takesContext(function) && failed(FunctionRewriter(function, needs).run()))
        return signalPassFailure();
    eraseUnusedDeclarations(getOperation());
  }
};

} // namespace
} // namespace passlens::rt
