#include "passes/util/Util.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionImplementation.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace passlens::util {

ParseResult parseVisibility(OpAsmParser &parser, StringAttr &visibility) {
  StringRef word;
  if (succeeded(parser.parseOptionalKeyword(&word, {"public", "private", "nested"})) &&
      word != "public")
    visibility = parser.getBuilder().getStringAttr(word);
  return success();
}

void printVisibility(OpAsmPrinter &printer, Operation *op, StringAttr visibility) {
  printer << (visibility ? visibility.getValue() : "public");
}

namespace {

/// `: T`, `= value` or `: T = value`.
ParseResult parseGlobalValue(OpAsmParser &parser, TypeAttr &typeAttr, TypedAttr &value) {
  Type type;
  if (succeeded(parser.parseOptionalColon()) && parser.parseType(type))
    return failure();
  if (succeeded(parser.parseOptionalEqual())) {
    // A number takes the type before it, and may repeat it.
    Type number = type && type.isIntOrIndexOrFloat() ? type : Type(), repeated = number;
    if (parser.parseAttribute(value, number) ||
        (number && succeeded(parser.parseOptionalColon()) && parser.parseType(repeated)))
      return failure();
    if (repeated != number)
      return parser.emitError(parser.getNameLoc()) << "is both " << number << " and " << repeated;
  }
  if (!type && !value)
    return parser.emitError(parser.getNameLoc(), "needs `: type` or `= value`");
  typeAttr = TypeAttr::get(type ? type : value.getType());
  return success();
}

void printGlobalValue(OpAsmPrinter &printer, Operation *op, TypeAttr type, TypedAttr value) {
  if (!value || value.getType() != type.getValue())
    printer << " : " << type.getValue();
  if (value)
    printer << " = " << value;
}

ParseResult parseTypedValue(OpAsmParser &parser, TypedAttr &value, Type &type) {
  if (parser.parseAttribute(value))
    return failure();
  type = value.getType();
  return success();
}

void printTypedValue(OpAsmPrinter &printer, Operation *op, TypedAttr value, Type type) {
  printer << value;
}

ParseResult parseSameTypes(OpAsmParser &parser, ArrayRef<Type> from, SmallVectorImpl<Type> &to) {
  to.assign(from.begin(), from.end());
  return success();
}

void printSameTypes(OpAsmPrinter &printer, Operation *op, TypeRange from, TypeRange to) {}

/// The global that `op` accesses as a `type`, or null after an error.
GlobalOp verifyAccess(Operation *op, FlatSymbolRefAttr name, Type type,
                      SymbolTableCollection &symbols) {
  auto global = symbols.lookupNearestSymbolFrom<GlobalOp>(op, name);
  if (!global)
    op->emitOpError() << "names " << name << ", which is not a util.global";
  else if (global.getType() != type)
    op->emitOpError() << "has type " << type << ", but " << name << " has " << global.getType();
  else
    return global;
  return nullptr;
}

struct Inliner : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *call, Operation *callable, bool) const final {
    return !callable->hasAttrOfType<InlineNeverAttr>("inlining_policy");
  }
  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const final { return true; }
  bool isLegalToInline(Operation *op, Region *dest, bool, IRMapping &) const final {
    // The inliner drops the terminator of a body that has one block.
    return !isa<UnreachableOp, ReturnOp>(op) ||
           isa<ReturnOp>(op) == op->getParentRegion()->hasOneBlock();
  }
  void handleTerminator(Operation *op, Block *continuation) const final {}
  void handleTerminator(Operation *op, ValueRange results) const final {
    for (auto [result, returned] : llvm::zip(results, op->getOperands()))
      result.replaceAllUsesWith(returned);
  }
};

} // namespace

void UtilDialect::initialize() {
  addAttributes<InlineNeverAttr>();
  addOperations<
#define GET_OP_LIST
#include "passes/util/UtilOps.cpp.inc"
      >();
  addInterfaces<Inliner>();
}

LogicalResult GlobalOp::verify() {
  TypedAttr value = getInitialValueAttr();
  if (!value || value.getType() == getType())
    return success();
  if (isa<TensorType>(getType()) && succeeded(verifyCompatibleShape(getType(), value.getType())) &&
      getElementTypeOrSelf(getType()) == getElementTypeOrSelf(value.getType()))
    return success();
  return emitOpError() << "has type " << getType() << ", but its initial value has "
                       << value.getType();
}

LogicalResult GlobalLoadOp::verifySymbolUses(SymbolTableCollection &symbols) {
  GlobalOp global = verifyAccess(*this, getGlobalAttr(), getType(), symbols);
  if (global && getIsImmutable() && global.getIsMutable())
    return emitOpError() << "is marked immutable, but " << getGlobalAttr() << " is mutable";
  return success(global != nullptr);
}

void GlobalLoadOp::getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  if (!getIsImmutable())
    effects.emplace_back(MemoryEffects::Read::get());
}

void GlobalLoadOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getResult(), getGlobal());
}

LogicalResult GlobalStoreOp::verifySymbolUses(SymbolTableCollection &symbols) {
  GlobalOp global = verifyAccess(*this, getGlobalAttr(), getValue().getType(), symbols);
  // A private function may be one that only initializers call.
  auto function = (*this)->getParentOfType<SymbolOpInterface>();
  if (global && !global.getIsMutable() && !(*this)->getParentOfType<InitializerOp>() &&
      (!function || function.isPublic()))
    return emitOpError() << "writes " << getGlobalAttr()
                         << " outside an initializer; declare the global `mutable`";
  return success(global != nullptr);
}

ParseResult FuncOp::parse(OpAsmParser &parser, OperationState &result) {
  auto buildType = [](Builder &builder, ArrayRef<Type> inputs, ArrayRef<Type> results,
                      function_interface_impl::VariadicFlag,
                      std::string &) { return builder.getFunctionType(inputs, results); };
  return function_interface_impl::parseFunctionOp(
      parser, result, /*allowVariadic=*/false, getFunctionTypeAttrName(result.name), buildType,
      getArgAttrsAttrName(result.name), getResAttrsAttrName(result.name));
}

void FuncOp::print(OpAsmPrinter &printer) {
  if (!getSymVisibility())
    printer << " public";
  function_interface_impl::printFunctionOp(printer, *this, /*isVariadic=*/false,
                                           getFunctionTypeAttrName(), getArgAttrsAttrName(),
                                           getResAttrsAttrName());
}

ParseResult InitializerOp::parse(OpAsmParser &parser, OperationState &result) {
  result.addAttribute(getFunctionTypeAttrName(result.name),
                      TypeAttr::get(parser.getBuilder().getFunctionType({}, {})));
  return failure(parser.parseOptionalAttrDictWithKeyword(result.attributes) ||
                 parser.parseRegion(*result.addRegion()));
}

void InitializerOp::print(OpAsmPrinter &printer) {
  printer.printOptionalAttrDictWithKeyword((*this)->getAttrs(), {getFunctionTypeAttrName()});
  printer << ' ';
  printer.printRegion(getBody());
}

LogicalResult InitializerOp::verify() {
  if (!getArgumentTypes().empty() || !getResultTypes().empty())
    return emitOpError("can have neither arguments nor results");
  return success();
}

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto callee = symbols.lookupNearestSymbolFrom<FunctionOpInterface>(*this, getCalleeAttr());
  if (!callee)
    return emitOpError() << "names " << getCalleeAttr() << ", which is not a function";
  Type type = FunctionType::get(getContext(), getOperandTypes(), getResultTypes());
  if (type != callee.getFunctionType())
    return emitOpError() << "has type " << type << ", but " << getCalleeAttr() << " has "
                         << callee.getFunctionType();
  return success();
}

LogicalResult ReturnOp::verify() {
  ArrayRef<Type> declared = cast<FunctionOpInterface>((*this)->getParentOp()).getResultTypes();
  if (!llvm::equal(getOperandTypes(), declared))
    return emitOpError() << "returns (" << getOperandTypes() << "), but the function declares ("
                         << declared << ")";
  return success();
}

LogicalResult UnfoldableConstantOp::verify() {
  if (getValue().getType() != getType())
    return emitOpError("must have the type of its value");
  return success();
}

LogicalResult OptimizationBarrierOp::verify() {
  if (!llvm::equal(getOperandTypes(), getResultTypes()))
    return emitOpError("must have the same operand and result types");
  return success();
}

} // namespace passlens::util

#include "passes/util/UtilDialect.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "passes/util/UtilAttrs.cpp.inc"

#define GET_OP_CLASSES
#include "passes/util/UtilOps.cpp.inc"
