#include "passes/util/Extents.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace passlens::util {

unsigned numExtents(Type type) {
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return tensor.getNumDynamicDims();
  return type.hasTrait<ByteSized>() ? 1 : 0;
}

SmallVector<ValueRange> splitExtents(TypeRange types, ValueRange extents) {
  SmallVector<ValueRange> split;
  for (Type type : types) {
    split.push_back(extents.take_front(numExtents(type)));
    extents = extents.drop_front(split.back().size());
  }
  return split;
}

int64_t tiedOperand(DenseI64ArrayAttr tied, unsigned result) {
  return tied ? tied[result] : kUntied;
}

SmallVector<Value> dynamicExtents(OpBuilder &builder, Location loc, Value tensor) {
  auto type = cast<RankedTensorType>(tensor.getType());
  if (type.hasStaticShape())
    return {};
  FailureOr<SmallVector<OpFoldResult>> shape = failure();
  if (auto result = dyn_cast<OpResult>(tensor))
    shape = reifyShapeOfResult(builder, result.getOwner(), result.getResultNumber());
  SmallVector<Value> extents;
  for (int64_t dim = 0; dim < type.getRank(); ++dim)
    if (type.isDynamicDim(dim))
      extents.push_back(succeeded(shape)
                            ? getValueOrCreateConstantIndexOp(builder, loc, (*shape)[dim])
                            : builder.createOrFold<tensor::DimOp>(loc, tensor, dim));
  return extents;
}

LogicalResult reifyFromExtents(Operation *op, ValueRange extents,
                               ReifiedRankedShapedTypeDims &shapes) {
  TypeRange types = op->getResultTypes();
  if (!llvm::all_of(types, llvm::IsaPred<RankedTensorType>))
    return failure();
  for (auto [type, own] : llvm::zip(types, splitExtents(types, extents)))
    shapes.push_back(
        getMixedValues(cast<RankedTensorType>(type).getShape(), own, op->getContext()));
  return success();
}

LogicalResult verifyExtents(Operation *op, TypeRange types, ValueRange extents) {
  size_t needed = 0;
  for (Type type : types)
    needed += numExtents(type);
  if (needed == extents.size())
    return success();
  return op->emitOpError() << "needs " << needed << " extents in {...} for " << types
                           << ", but has " << extents.size();
}

LogicalResult verifyTiedOperands(Operation *op, DenseI64ArrayAttr tied, ValueRange operands) {
  if (!tied)
    return success();
  if (tied.size() != op->getNumResults())
    return op->emitOpError("needs one entry of tied_operands for each result");
  llvm::SmallDenseSet<int64_t> seen;
  for (int64_t operand : tied.asArrayRef()) {
    if (operand == kUntied)
      continue;
    if (operand < 0 || operand >= static_cast<int64_t>(operands.size()))
      return op->emitOpError() << "ties a result to operand " << operand << ", which it lacks";
    Type type = operands[operand].getType();
    if (!isa<RankedTensorType>(type) && !type.hasTrait<ByteSized>())
      return op->emitOpError() << "ties a result to a " << type << ", which has no storage";
    if (!seen.insert(operand).second)
      return op->emitOpError() << "ties two results to operand " << operand;
  }
  return success();
}

namespace {

/// Counting here, type by type, keeps one type's extents from passing for another's.
ParseResult parseExtents(OpAsmParser &parser, Type type, UnresolvedOperands &extents) {
  SmallVector<UnresolvedOperand> own;
  if (numExtents(type) == 0)
    return success(); // A brace after such a type opens attributes or a region.
  if (parser.parseOperandList(own, AsmParser::Delimiter::OptionalBraces))
    return failure();
  if (own.size() != numExtents(type))
    return parser.emitError(parser.getNameLoc())
           << "needs " << numExtents(type) << " extents in {...} for " << type << ", but has "
           << own.size();
  extents.append(own);
  return success();
}

void printExtents(OpAsmPrinter &printer, ValueRange extents) {
  if (!extents.empty())
    printer << '{' << extents << '}';
}

} // namespace

ParseResult parseSizedType(OpAsmParser &parser, Type &type, UnresolvedOperands &extents) {
  return failure(parser.parseType(type) || parseExtents(parser, type, extents));
}

ParseResult parseSizedType(OpAsmParser &parser, Type &type, UnresolvedOperand &size) {
  return failure(parser.parseType(type) || parser.parseLBrace() || parser.parseOperand(size) ||
                 parser.parseRBrace());
}

void printSizedType(OpAsmPrinter &printer, Operation *op, Type type, ValueRange extents) {
  printer << type;
  printExtents(printer, extents);
}

void printTiedTarget(OpAsmPrinter &printer, Operation *op, Value target, Type type,
                     ValueRange extents) {
  printer << target << " as ";
  printSizedType(printer, op, type, extents);
}

ParseResult parseSizedResults(OpAsmParser &parser, SmallVectorImpl<Type> &types,
                              UnresolvedOperands &extents) {
  Type first;
  OptionalParseResult present = parser.parseOptionalType(first);
  if (!present.has_value())
    return success();
  if (*present || parseExtents(parser, types.emplace_back(first), extents))
    return failure();
  while (succeeded(parser.parseOptionalComma()))
    if (parseSizedType(parser, types.emplace_back(), extents))
      return failure();
  return success();
}

void printSizedResults(OpAsmPrinter &printer, Operation *op, TypeRange types, ValueRange extents) {
  llvm::interleaveComma(llvm::zip(types, splitExtents(types, extents)), printer, [&](auto sized) {
    printSizedType(printer, op, std::get<0>(sized), std::get<1>(sized));
  });
}

ParseResult parseSizedSignature(OpAsmParser &parser, ArrayRef<UnresolvedOperand> operands,
                                SmallVectorImpl<Type> &operandTypes,
                                UnresolvedOperands &operandExtents,
                                SmallVectorImpl<Type> &resultTypes,
                                UnresolvedOperands &resultExtents, DenseI64ArrayAttr &tied) {
  SMLoc start = parser.getCurrentLocation();
  if (parser.parseLParen() || parseSizedResults(parser, operandTypes, operandExtents) ||
      parser.parseRParen() || parser.parseArrow())
    return failure();
  if (operandTypes.size() != operands.size())
    return parser.emitError(start)
           << operands.size() << " operands, but " << operandTypes.size() << " types";

  SmallVector<int64_t> ties;
  auto parseResult = [&]() -> ParseResult {
    UnresolvedOperand name;
    OptionalParseResult isTied = parser.parseOptionalOperand(name);
    if (!isTied.has_value()) {
      ties.push_back(kUntied);
      return parseSizedType(parser, resultTypes.emplace_back(), resultExtents);
    }
    if (*isTied)
      return failure();
    // A value may be passed more than once, and each use may be tied once.
    auto positions = llvm::seq<int64_t>(operands.size());
    auto position = llvm::find_if(positions, [&](int64_t i) {
      return operands[i].name == name.name && operands[i].number == name.number &&
             !llvm::is_contained(ties, i);
    });
    if (position == positions.end())
      return parser.emitError(name.location, "a result can only be tied to an operand, once");
    ties.push_back(*position);
    if (succeeded(parser.parseOptionalKeyword("as")))
      return parseSizedType(parser, resultTypes.emplace_back(), resultExtents);
    return parseExtents(parser, resultTypes.emplace_back(operandTypes[*position]), resultExtents);
  };
  if (failed(parser.parseOptionalLParen())) {
    if (parseResult())
      return failure();
  } else if (failed(parser.parseOptionalRParen()) &&
             (parser.parseCommaSeparatedList(parseResult) || parser.parseRParen())) {
    return failure();
  }
  if (llvm::any_of(ties, [](int64_t operand) { return operand != kUntied; }))
    tied = parser.getBuilder().getDenseI64ArrayAttr(ties);
  return success();
}

void printSizedSignature(OpAsmPrinter &printer, Operation *op, ValueRange operands,
                         TypeRange operandTypes, ValueRange operandExtents, TypeRange resultTypes,
                         ValueRange resultExtents, DenseI64ArrayAttr tied) {
  printer << '(';
  printSizedResults(printer, op, operandTypes, operandExtents);
  printer << ") -> " << (resultTypes.size() == 1 ? "" : "(");
  SmallVector<ValueRange> extents = splitExtents(resultTypes, resultExtents);
  llvm::interleaveComma(llvm::seq(resultTypes.size()), printer, [&](size_t result) {
    int64_t operand = tiedOperand(tied, result);
    if (operand == kUntied)
      return printSizedType(printer, op, resultTypes[result], extents[result]);
    if (operandTypes[operand] != resultTypes[result])
      return printTiedTarget(printer, op, operands[operand], resultTypes[result], extents[result]);
    printer << operands[operand];
    printExtents(printer, extents[result]);
  });
  printer << (resultTypes.size() == 1 ? "" : ")");
}

} // namespace passlens::util
