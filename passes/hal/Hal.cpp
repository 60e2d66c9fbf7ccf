#include "passes/hal/Hal.h"

#include "passes/util/Util.h"

#include "mlir/Dialect/Utils/VerificationUtils.h"
#include "mlir/IR/Builders.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace mlir;
// For the custom directives of the generated parsers and printers.
using namespace passlens::util;

#include "passes/hal/HalDialect.cpp.inc"

#define GET_OP_CLASSES
#include "passes/hal/HalOps.cpp.inc"

namespace passlens::hal {
namespace {

/// Targets are long, so they print once, at the top of the file.
struct TargetAliases : OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(Attribute attr, raw_ostream &os) const override {
    std::string name;
    if (auto device = dyn_cast<DeviceTargetAttr>(attr))
      name = "device_target_" + device.getId().str();
    else if (auto executable = dyn_cast<ExecutableTargetAttr>(attr))
      name = "executable_target_" + executable.getFormat().str();
    else
      return AliasResult::NoAlias;
    std::ranges::replace(name, '-', '_');
    os << name;
    return AliasResult::OverridableAlias;
  }
};

struct Inliner : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const override { return true; }
};

/// Returns the first part of `condition` that is not a condition, if any.
Attribute findInvalidCondition(Attribute condition) {
  ArrayAttr members;
  if (auto any = dyn_cast<MatchAnyAttr>(condition))
    members = any.getConditions();
  else if (auto all = dyn_cast<MatchAllAttr>(condition))
    members = all.getConditions();
  else
    return isa<MatchAlwaysAttr, DeviceMatchIdAttr>(condition) ? Attribute() : condition;
  for (Attribute member : members)
    if (Attribute invalid = findInvalidCondition(member))
      return invalid;
  return {};
}

ParseResult parseCase(OpAsmParser &parser, OperationState &state, Attribute &condition) {
  SmallVector<OpAsmParser::Argument> arguments;
  auto parseCapture = [&] {
    OpAsmParser::Argument &argument = arguments.emplace_back();
    OpAsmParser::UnresolvedOperand value;
    return failure(parser.parseArgument(argument) || parser.parseEqual() ||
                   parser.parseOperand(value) || parser.parseColonType(argument.type) ||
                   parser.resolveOperand(value, argument.type, state.operands));
  };
  return failure(parser.parseAttribute(condition) ||
                 parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, parseCapture) ||
                 parser.parseRegion(*state.addRegion(), arguments, /*enableNameShadowing=*/true));
}

} // namespace

void HalDialect::initialize() {
  registerAttributesAndTypes();
  addOperations<
#define GET_OP_LIST
#include "passes/hal/HalOps.cpp.inc"
      >();
  addInterfaces<TargetAliases, Inliner>();
}

OperandRange DeviceSwitchOp::getCaseCaptures(unsigned index) {
  unsigned start = 0;
  for (Region &earlier : getCases().take_front(index))
    start += earlier.getNumArguments();
  return getCaptures().slice(start, getCases()[index].getNumArguments());
}

ParseResult DeviceSwitchOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand device;
  Type deviceType;
  SmallVector<Attribute> conditions;
  if (parser.parseLParen() || parser.parseOperand(device) || parser.parseColonType(deviceType) ||
      parser.parseRParen() || parser.resolveOperand(device, deviceType, state.operands) ||
      parser.parseOptionalArrowTypeList(state.types) || parser.parseCommaSeparatedList([&] {
        return parseCase(parser, state, conditions.emplace_back());
      }) ||
      parser.parseOptionalAttrDictWithKeyword(state.attributes))
    return failure();
  state.getOrAddProperties<Properties>().conditions = parser.getBuilder().getArrayAttr(conditions);
  return success();
}

void DeviceSwitchOp::print(OpAsmPrinter &printer) {
  printer << '(' << getDevice() << " : " << getDevice().getType() << ')';
  printer.printOptionalArrowTypeList(getResultTypes());
  printer.increaseIndent();
  for (auto [index, region] : llvm::enumerate(getCases())) {
    if (index != 0)
      printer << ',';
    printer.printNewline();
    printer << getConditions()[index] << '(';
    llvm::interleaveComma(llvm::zip_equal(region.getArguments(), getCaseCaptures(index)), printer,
                          [&](auto pair) {
                            auto [argument, value] = pair;
                            printer << argument << " = " << value << " : " << value.getType();
                          });
    printer << ") ";
    printer.printRegion(region, /*printEntryBlockArgs=*/false);
  }
  printer.decreaseIndent();
  printer.printOptionalAttrDictWithKeyword((*this)->getAttrs(), {getConditionsAttrName()});
}

LogicalResult DeviceSwitchOp::verify() {
  if (getConditions().empty())
    return emitOpError("needs at least one case");
  if (getConditions().size() != getCases().size())
    return emitOpError() << "has " << getConditions().size() << " conditions but "
                         << getCases().size() << " regions";
  for (Attribute condition : getConditions())
    if (Attribute invalid = findInvalidCondition(condition))
      return emitOpError() << "has the unknown condition " << invalid
                           << "; use #hal.match.always, #hal.match.any, #hal.match.all or "
                              "#hal.device.match.id";
  SmallVector<Type> argumentTypes;
  for (Region &region : getCases())
    llvm::append_range(argumentTypes, region.getArgumentTypes());
  if (!llvm::equal(getCaptures().getTypes(), argumentTypes))
    return emitOpError() << "captures (" << getCaptures().getTypes() << "), but its cases take ("
                         << argumentTypes << ")";
  return success();
}

LogicalResult ReturnOp::verify() {
  auto expected = getParentOp().getResultTypes();
  if (!llvm::equal(getOperandTypes(), expected))
    return emitOpError() << "returns (" << getOperandTypes() << "), but the switch has results ("
                         << expected << ")";
  return success();
}

bool isExported(Operation *user, SymbolRefAttr entryPoint, SymbolTableCollection &symbols) {
  if (entryPoint.getNestedReferences().size() != 1)
    return symbols.lookupNearestSymbolFrom<ExecutableExportOp>(user, entryPoint);
  auto executable =
      symbols.lookupNearestSymbolFrom<ExecutableOp>(user, entryPoint.getRootReference());
  return executable && llvm::all_of(executable.getOps<ExecutableVariantOp>(), [&](auto variant) {
           return symbols.lookupSymbolIn<ExecutableExportOp>(variant,
                                                             entryPoint.getLeafReference());
         });
}

LogicalResult DeviceDispatchOp::verifySymbolUses(SymbolTableCollection &symbols) {
  if (!isExported(*this, getEntryPoint(), symbols))
    return emitOpError() << getEntryPoint() << " is not a hal.executable.export";
  return success();
}

LogicalResult verifyHostView(Operation *op, MemRefType type, ValueRange dynamicSizes) {
  if (!type.getLayout().isIdentity() || type.getMemorySpace())
    return op->emitOpError("needs a memref with the identity layout and no memory space");
  return verifyDynamicDimensionCount(op, type, dynamicSizes);
}

LogicalResult BufferMapOp::verify() { return verifyHostView(*this, getType(), getDynamicSizes()); }

ModuleOp ExecutableVariantOp::getInnerModule() {
  auto modules = getOps<ModuleOp>();
  return modules.empty() ? ModuleOp() : *modules.begin();
}

} // namespace passlens::hal
