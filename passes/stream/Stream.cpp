#include "passes/stream/Stream.h"

#include "passes/hal/Hal.h"
#include "passes/util/Storage.h"
#include "passes/util/Util.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

#include <array>

using namespace mlir;

namespace passlens::stream {

// For the custom directives of the generated parsers and printers.
using namespace flow;
using namespace util;

namespace {

/// In the order of `Lifetime`.
constexpr std::array<StringRef, 6> kLifetimeNames = {"*",         "external", "staging",
                                                     "transient", "variable", "constant"};

ParseResult parseShape(OpAsmParser &parser, TypeAttr &typeAttr, util::UnresolvedOperands &dims) {
  Type type;
  if (parseSizedType(parser, type, dims))
    return failure();
  typeAttr = TypeAttr::get(type);
  return success();
}

void printShape(OpAsmPrinter &printer, Operation *op, TypeAttr type, ValueRange dims) {
  printSizedType(printer, op, type.getValue(), dims);
}

} // namespace
} // namespace passlens::stream

#include "passes/stream/StreamDialect.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "passes/stream/StreamTypes.cpp.inc"

#define GET_OP_CLASSES
#include "passes/stream/StreamOps.cpp.inc"

namespace passlens::stream {

void StreamDialect::initialize() {
  addTypes<BindingType, ResourceType>();
  addOperations<
#define GET_OP_LIST
#include "passes/stream/StreamOps.cpp.inc"
      >();
}

Type ResourceType::parse(AsmParser &parser) {
  if (parser.parseLess())
    return {};
  SMLoc place = parser.getCurrentLocation();
  StringRef name = "*";
  if ((failed(parser.parseOptionalStar()) && parser.parseKeyword(&name)) || parser.parseGreater())
    return {};
  const auto *found = llvm::find(kLifetimeNames, name);
  if (found == kLifetimeNames.end()) {
    parser.emitError(place) << "unknown lifetime '" << name << "'; use one of "
                            << llvm::join(kLifetimeNames, ", ");
    return {};
  }
  return get(parser.getContext(), static_cast<Lifetime>(found - kLifetimeNames.begin()));
}

void ResourceType::print(AsmPrinter &printer) const {
  printer << '<' << kLifetimeNames[static_cast<size_t>(getLifetime())] << '>';
}

OpOperand *tiedOperandOf(OpResult result) {
  return TypeSwitch<Operation *, OpOperand *>(result.getOwner())
      .Case<AsyncFillOp, AsyncStoreOp, AsyncUpdateOp, BuiltinFillI64Op>(
          [](auto op) { return &op.getTargetMutable(); })
      .Case([&](AsyncDispatchOp op) {
        int64_t tied = util::tiedOperand(op.getTiedOperandsAttr(), result.getResultNumber());
        return tied == util::kUntied ? nullptr : &op.getArgumentsMutable()[tied];
      })
      .Default([](Operation *) { return nullptr; });
}

Operation *StreamDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type,
                                              Location loc) {
  return arith::ConstantOp::materialize(builder, value, type, loc);
}

std::optional<int64_t> staticBytes(RankedTensorType type) {
  int64_t bytes = util::storageBytes(type.getElementType());
  for (int64_t extent : type.getShape())
    if (ShapedType::isStatic(extent) && llvm::MulOverflow(bytes, extent, bytes))
      return std::nullopt;
  return bytes;
}

OpFoldResult TensorSizeOfOp::fold(FoldAdaptor adaptor) {
  int64_t bytes = staticBytes(getTensorType()).value_or(0);
  for (Attribute dim : adaptor.getDims()) {
    auto extent = dyn_cast_if_present<IntegerAttr>(dim);
    if (!extent || extent.getInt() < 0 || llvm::MulOverflow(bytes, extent.getInt(), bytes))
      return {};
  }
  return IntegerAttr::get(getType(), bytes);
}

LogicalResult TensorSizeOfOp::verify() {
  if (!util::isStorable(getTensorType().getElementType()) || !staticBytes(getTensorType()))
    return emitOpError() << "cannot tell the size of " << getTensorType();
  return util::verifyExtents(*this, {getTensorType()}, getDims());
}

LogicalResult AsyncDispatchOp::verify() {
  return success(
      succeeded(util::verifyExtents(*this, getArguments().getTypes(), getArgumentSizes())) &&
      succeeded(util::verifyExtents(*this, getResultTypes(), getResultSizes())) &&
      succeeded(util::verifyTiedOperands(*this, getTiedOperandsAttr(), getArguments())));
}

LogicalResult AsyncDispatchOp::verifySymbolUses(SymbolTableCollection &symbols) {
  if (symbols.lookupNearestSymbolFrom<ExecutableExportOp>(*this, getEntryPoint()) ||
      hal::isExported(*this, getEntryPoint(), symbols))
    return success();
  return emitOpError() << getEntryPoint() << " is not the export of an executable";
}

LogicalResult ResourceMapOp::verify() {
  return hal::verifyHostView(*this, getType(), getDynamicSizes());
}

LogicalResult ExecutableOp::verify() {
  if (!llvm::hasSingleElement(getOps<ModuleOp>()))
    return emitOpError("needs exactly one builtin.module");
  for (auto exported : getOps<ExecutableExportOp>())
    if (!getInnerModule().lookupSymbol<FunctionOpInterface>(exported.getSymName()))
      return exported.emitOpError("needs a function of the same name in the module");
  return success();
}

LogicalResult BindingSubspanOp::verify() {
  return util::verifyExtents(*this, {getType().getTensorType()}, getDims());
}

} // namespace passlens::stream
