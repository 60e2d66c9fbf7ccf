#include "passes/reduce/Mender.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;

namespace passlens::reduce {
namespace {

/// In a dialect that the module has already. Null if there is none for this type.
Operation *createZero(Type type, Operation *before) {
  OpBuilder builder(before);
  if (before->getParentOfType<LLVM::LLVMFuncOp>() && LLVM::isCompatibleType(type))
    return LLVM::ZeroOp::create(builder, before->getLoc(), type);
  auto shaped = dyn_cast<ShapedType>(type);
  if (!before->getContext()->getLoadedDialect<arith::ArithDialect>() ||
      (shaped && !shaped.hasStaticShape()))
    return nullptr;
  TypedAttr zero = builder.getZeroAttr(type);
  return zero ? arith::ConstantOp::materialize(builder, zero, type, before->getLoc()) : nullptr;
}

/// MLIR's own ways to change a signature fail on an LLVM function that is to have no result.
void setResult(LLVM::LLVMFuncOp function, Type result) {
  LLVM::LLVMFunctionType type = function.getFunctionType();
  function.setFunctionType(LLVM::LLVMFunctionType::get(result, type.getParams(), type.isVarArg()));
}

} // namespace

SymbolUsers findSymbolUsers(Operation *root) {
  SymbolUsers users;
  root->walk([&](Operation *op) {
    op->getAttrDictionary().walk(
        [&](SymbolRefAttr reference) { users[reference.getRootReference()].push_back(op); });
  });
  return users;
}

SmallVector<Operation *> returnsOf(FunctionOpInterface function) {
  SmallVector<Operation *> returns;
  for (Block &block : function.getFunctionBody())
    if (block.mightHaveTerminator() && block.hasNoSuccessors() &&
        block.back().getNumOperands() == function.getNumResults())
      returns.push_back(&block.back());
  return returns;
}

LogicalResult changeArguments(FunctionOpInterface function, function_ref<LogicalResult()> change) {
  auto lowered = dyn_cast<LLVM::LLVMFuncOp>(*function);
  if (!lowered || lowered.getNumResults() > 0)
    return change();
  setResult(lowered, IntegerType::get(function.getContext(), 1));
  LogicalResult outcome = change();
  setResult(lowered, LLVM::LLVMVoidType::get(function.getContext()));
  return outcome;
}

LogicalResult eraseResults(FunctionOpInterface function, const BitVector &dropped) {
  auto lowered = dyn_cast<LLVM::LLVMFuncOp>(*function);
  if (!lowered)
    return function.eraseResults(dropped);
  lowered.removeResAttrsAttr();
  setResult(lowered, LLVM::LLVMVoidType::get(function.getContext()));
  return success();
}

FunctionOpInterface Mender::functionAround(Operation *op) {
  return dyn_cast_if_present<FunctionOpInterface>(
      op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>());
}

Value Mender::standIn(Type type, Operation *before) {
  OpBuilder builder(before);
  auto hole = UnrealizedConversionCastOp::create(builder, before->getLoc(), type, ValueRange());
  holes.insert(hole);
  changedFunctions.insert(functionAround(before));
  return hole.getResult(0);
}

void Mender::replace(Value value, Operation *before) {
  abandoned.erase(value);
  if (!value.use_empty())
    value.replaceAllUsesWith(standIn(value.getType(), before));
}

void Mender::erase(Operation *op) {
  for (Value result : op->getResults()) {
    auto same = llvm::find_if(op->getOperands(), [&](Value operand) {
      return operand.getType() == result.getType() && operand.getDefiningOp() != op;
    });
    if (repair == Repair::Forwarding && same != op->operand_end())
      result.replaceAllUsesWith(*same);
    replace(result, op);
  }
  changedFunctions.insert(functionAround(op));
  op->walk([&](Operation *inner) { abandoned.insert_range(inner->getOperands()); });
  // Their addresses will be those of new ops and values.
  op->walk([&](Operation *inner) {
    holes.erase(inner);
    changedFunctions.erase(inner);
    for (Value result : inner->getResults())
      abandoned.erase(result);
  });
  op->dropAllReferences();
  op->erase();
}

void Mender::dropReturnedHoles(FunctionOpInterface function) {
  SmallVector<Operation *> returns = returnsOf(function);
  if (returns.size() != 1)
    return;
  BitVector dropped;
  for (Value operand : returns.front()->getOperands())
    dropped.push_back(holes.contains(operand.getDefiningOp()));
  if (dropped.any() && succeeded(eraseResults(function, dropped)))
    returns.front()->eraseOperands(dropped);
}

void Mender::returnAbandoned(FunctionOpInterface function) {
  SmallVector<Operation *> returns = returnsOf(function);
  if (returns.size() != 1)
    return;
  SmallVector<Value> values;
  for (Operation &op : *returns.front()->getBlock())
    for (Value result : op.getResults())
      if (result.use_empty() && abandoned.contains(result) && op.getNumOperands())
        values.push_back(result);
  size_t end = function.getNumResults();
  if (!values.empty() &&
      succeeded(function.insertResults(SmallVector<unsigned>(values.size(), end),
                                       ValueRange(values).getTypes(),
                                       SmallVector<DictionaryAttr>(values.size()))))
    returns.front()->insertOperands(end, values);
}

void Mender::passHolesIn(FunctionOpInterface function) {
  BitVector unused;
  for (Value argument : function.getArguments().take_front(function.getNumArguments()))
    unused.push_back(argument.use_empty() && abandoned.contains(argument));
  if (unused.any())
    std::ignore = changeArguments(function, [&] { return function.eraseArguments(unused); });

  SmallVector<Value> values;
  function->walk([&](UnrealizedConversionCastOp cast) {
    if (holes.contains(cast) && !cast->use_empty() && functionAround(cast) == function)
      values.push_back(cast.getResult(0));
  });
  size_t end = function.getNumArguments(), count = values.size();
  auto add = [&] {
    return function.insertArguments(
        SmallVector<unsigned>(count, end), ValueRange(values).getTypes(),
        SmallVector<DictionaryAttr>(count), SmallVector<Location>(count, root->getLoc()));
  };
  if (count && succeeded(changeArguments(function, add)))
    for (Value value : values)
      value.replaceAllUsesWith(function.getArgument(end++));
}

Mender::~Mender() {
  if (repair == Repair::Signature && !changedFunctions.empty()) {
    SymbolUsers users = findSymbolUsers(root);
    root->walk([&](FunctionOpInterface function) {
      auto name = function->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
      if (!changedFunctions.contains(function) || function.isExternal() || users.contains(name))
        return;
      dropReturnedHoles(function);
      returnAbandoned(function);
      passHolesIn(function);
    });
  }
  // A hole that has no zero keeps its cast, which is valid with every dialect.
  for (Operation *hole : holes) {
    if (!hole->use_empty())
      if (Operation *zero = createZero(hole->getResult(0).getType(), hole))
        hole->replaceAllUsesWith(zero);
    if (hole->use_empty())
      hole->erase();
  }
}

} // namespace passlens::reduce
