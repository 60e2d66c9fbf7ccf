// The dialect, its type and its syntax.
#include "passes/flow/Flow.h"

#include "passes/util/Extents.h"
#include "passes/util/Util.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"

#define GET_TYPEDEF_CLASSES
#include "passes/flow/FlowTypes.cpp.inc"

using namespace mlir;

namespace passlens::flow {

// The generated parsers and printers below use these.
// NOLINTBEGIN(misc-unused-using-decls)
using util::parseSizedResults, util::printSizedResults;
using util::parseSizedSignature, util::printSizedSignature;
using util::parseSizedType, util::printSizedType;
using util::parseTiedTarget, util::printTiedTarget;
using util::parseVisibility, util::printVisibility;
// NOLINTEND(misc-unused-using-decls)

namespace {

/// In the order of `Access`.
constexpr std::array<StringRef, 3> kAccessNames = {"readonly", "writeonly", "readwrite"};

ParseResult parseArguments(OpAsmParser &parser, SmallVectorImpl<OpAsmParser::Argument> &arguments) {
  return parser.parseArgumentList(arguments, AsmParser::Delimiter::Paren, /*allowType=*/true);
}

void printArguments(OpAsmPrinter &printer, Region &region) {
  printer << '(';
  llvm::interleaveComma(region.getArguments(), printer,
                        [&](BlockArgument argument) { printer.printRegionArgument(argument); });
  printer << ") ";
}

ParseResult parseKernelBody(OpAsmParser &parser, Region &body) {
  SmallVector<OpAsmParser::Argument> arguments;
  return failure(parseArguments(parser, arguments) ||
                 parser.parseRegion(body, arguments, /*enableNameShadowing=*/true));
}

void printKernelBody(OpAsmPrinter &printer, Operation *op, Region &body) {
  printArguments(printer, body);
  printer.printRegion(body, /*printEntryBlockArgs=*/false);
}

ParseResult parseCountRegion(OpAsmParser &parser, Region &count) {
  if (failed(parser.parseOptionalKeyword("count")))
    return success();
  SmallVector<OpAsmParser::Argument> arguments;
  SmallVector<Type> results;
  if (parseArguments(parser, arguments) || parser.parseArrowTypeList(results))
    return failure();
  if (results != SmallVector<Type>(3, parser.getBuilder().getIndexType()))
    return parser.emitError(parser.getCurrentLocation(), "a count is (index, index, index)");
  return parser.parseRegion(count, arguments, /*enableNameShadowing=*/true);
}

void printCountRegion(OpAsmPrinter &printer, Operation *op, Region &count) {
  if (count.empty())
    return;
  printer << " count";
  printArguments(printer, count);
  printer << "-> (index, index, index) ";
  printer.printRegion(count, /*printEntryBlockArgs=*/false);
}

struct Inliner : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;
  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final { return true; }
  bool isLegalToInline(Region *, Region *source, bool, IRMapping &) const final {
    return source->hasOneBlock();
  }
};

} // namespace

void FlowDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "passes/flow/FlowOps.cpp.inc"
      >();
  addTypes<DispatchTensorType>();
  addInterfaces<Inliner>();
}

Operation *FlowDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type,
                                            Location loc) {
  return arith::ConstantOp::materialize(builder, value, type, loc);
}

Type DispatchTensorType::parse(AsmParser &parser) {
  StringRef access;
  RankedTensorType tensor;
  if (parser.parseLess())
    return {};
  if (failed(parser.parseOptionalKeyword(&access, kAccessNames))) {
    parser.emitError(parser.getCurrentLocation(), "expected readonly, writeonly or readwrite");
    return {};
  }
  if (parser.parseColonType(tensor) || parser.parseGreater())
    return {};
  return get(static_cast<Access>(llvm::find(kAccessNames, access) - kAccessNames.begin()), tensor);
}

void DispatchTensorType::print(AsmPrinter &printer) const {
  printer << '<' << kAccessNames[static_cast<int>(getAccess())] << ':' << getTensorType() << '>';
}

ParseResult parseBinding(OpAsmParser &parser, Type &type, util::UnresolvedOperands &dims) {
  DispatchTensorType binding;
  if (parser.parseType(binding))
    return failure();
  type = binding;
  if (binding.getTensorType().hasStaticShape())
    return success();
  return parser.parseOperandList(dims, AsmParser::Delimiter::OptionalBraces);
}

void printBinding(OpAsmPrinter &printer, Operation *op, Type type, ValueRange dims) {
  printSizedType(printer, op, type, dims);
}

} // namespace passlens::flow

#define GET_OP_CLASSES
#include "passes/flow/FlowOps.cpp.inc"

#include "passes/flow/FlowDialect.cpp.inc"
