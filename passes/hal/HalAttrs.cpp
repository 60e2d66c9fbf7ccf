#include "passes/hal/HalAttrs.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace passlens::hal;

namespace {

constexpr int kQueueCount = 64;
constexpr llvm::StringLiteral kUnifiedMemory = "unified_memory";
constexpr llvm::StringLiteral kTransparentAccess = "transparent_access";

ParseResult parseQueueMask(AsmParser &parser, int64_t &mask) {
  mask = -1;
  if (failed(parser.parseOptionalComma()))
    return success();
  mask = 0;
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&]() -> ParseResult {
    SMLoc place = parser.getCurrentLocation();
    int64_t queue = 0;
    if (parser.parseInteger(queue))
      return failure();
    if (queue < 0 || queue >= kQueueCount)
      return parser.emitError(place) << "queue " << queue << " is not between 0 and 63";
    mask |= static_cast<int64_t>(uint64_t{1} << queue);
    return success();
  });
}

void printQueueMask(AsmPrinter &printer, int64_t mask) {
  if (mask == -1)
    return;
  printer << ", [";
  llvm::interleaveComma(llvm::make_filter_range(llvm::seq(kQueueCount),
                                                [&](int queue) { return (mask >> queue) & 1; }),
                        printer);
  printer << ']';
}

/// Parses an optional `, {...}`.
ParseResult parseConfiguration(AsmParser &parser, DictionaryAttr &configuration) {
  configuration = DictionaryAttr::get(parser.getContext());
  return failed(parser.parseOptionalComma()) ? success() : parser.parseAttribute(configuration);
}

void printConfiguration(AsmPrinter &printer, DictionaryAttr configuration) {
  if (!configuration.empty())
    printer << ", " << configuration;
}

} // namespace

#define GET_TYPEDEF_CLASSES
#include "passes/hal/HalTypes.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "passes/hal/HalAttrs.cpp.inc"

namespace passlens::hal {

using ErrorEmitter = function_ref<InFlightDiagnostic()>;

bool isDevice(Attribute attr) {
  auto typed = dyn_cast<TypedAttr>(attr);
  return typed && isa<DeviceType>(typed.getType());
}

void HalDialect::registerAttributesAndTypes() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "passes/hal/HalTypes.cpp.inc"
      >();
  addAttributes<
#define GET_ATTRDEF_LIST
#include "passes/hal/HalAttrs.cpp.inc"
      >();
}

Attribute HalDialect::parseAttribute(DialectAsmParser &parser, Type type) const {
  SMLoc place = parser.getCurrentLocation();
  StringRef mnemonic;
  Attribute attr;
  if (!generatedAttributeParser(parser, &mnemonic, type, attr).has_value())
    parser.emitError(place) << "unknown attribute #hal." << mnemonic;
  if (attr && isDevice(attr) && type && !isa<DeviceType>(type)) {
    parser.emitError(place) << "a device has the type !hal.device, not " << type;
    return {};
  }
  return attr;
}

void HalDialect::printAttribute(Attribute attr, DialectAsmPrinter &printer) const {
  (void)generatedAttributePrinter(attr, printer);
}

Attribute ExecutableTargetAttr::parse(AsmParser &parser, Type) {
  StringAttr backend, format;
  DictionaryAttr configuration;
  if (parser.parseLess() || parser.parseAttribute(backend) || parser.parseComma() ||
      parser.parseAttribute(format) || parseConfiguration(parser, configuration) ||
      parser.parseGreater())
    return {};
  return get(parser.getContext(), backend, format, configuration);
}

void ExecutableTargetAttr::print(AsmPrinter &printer) const {
  printer << '<' << getBackend() << ", " << getFormat();
  printConfiguration(printer, getConfiguration());
  printer << '>';
}

static LogicalResult verifyOrdinal(ErrorEmitter emitError, int64_t ordinal) {
  if (ordinal < 0)
    return emitError() << "a device ordinal cannot be negative, but is " << ordinal;
  return success();
}

static LogicalResult verifyOrdinalKey(ErrorEmitter emitError, DictionaryAttr configuration) {
  Attribute attr = configuration.get("ordinal");
  if (!attr)
    return success();
  auto ordinal = dyn_cast<IntegerAttr>(attr);
  if (!ordinal || isa<BoolAttr>(attr) || !ordinal.getValue().isSignedIntN(64))
    return emitError() << "a device ordinal must be an integer, not " << attr;
  return verifyOrdinal(emitError, ordinal.getValue().getSExtValue());
}

Attribute DeviceTargetAttr::parse(AsmParser &parser, Type) {
  SMLoc place = parser.getCurrentLocation();
  StringAttr id;
  if (parser.parseLess() || parser.parseAttribute(id))
    return {};
  DictionaryAttr configuration;
  ArrayAttr list;
  while (!list && succeeded(parser.parseOptionalComma())) {
    Attribute part;
    if (parser.parseAttribute(part))
      return {};
    list = dyn_cast<ArrayAttr>(part);
    if (!configuration && isa<DictionaryAttr>(part)) {
      configuration = cast<DictionaryAttr>(part);
    } else if (!list || !llvm::all_of(list, llvm::IsaPred<ExecutableTargetAttr>)) {
      parser.emitError(place) << "expected a list of #hal.executable.target, not " << part;
      return {};
    }
  }
  if (parser.parseGreater())
    return {};
  SmallVector<ExecutableTargetAttr> targets;
  if (list)
    llvm::append_range(targets, list.getAsRange<ExecutableTargetAttr>());
  MLIRContext *context = parser.getContext();
  return parser.getChecked<DeviceTargetAttr>(
      place, context, id, configuration ? configuration : DictionaryAttr::get(context), targets);
}

void DeviceTargetAttr::print(AsmPrinter &printer) const {
  printer << '<' << getId();
  printConfiguration(printer, getConfiguration());
  if (!getExecutableTargets().empty()) {
    printer << ", [";
    llvm::interleaveComma(getExecutableTargets(), printer);
    printer << ']';
  }
  printer << '>';
}

LogicalResult DeviceTargetAttr::verify(ErrorEmitter emitError, StringAttr,
                                       DictionaryAttr configuration,
                                       ArrayRef<ExecutableTargetAttr>) {
  return verifyOrdinalKey(emitError, configuration);
}

Attribute DeviceAliasAttr::parse(AsmParser &parser, Type) {
  SMLoc place = parser.getCurrentLocation();
  StringAttr id;
  std::optional<int64_t> ordinal;
  DictionaryAttr configuration;
  if (parser.parseLess() || parser.parseAttribute(id))
    return {};
  if (succeeded(parser.parseOptionalLSquare()) &&
      (parser.parseInteger(ordinal.emplace()) || parser.parseRSquare()))
    return {};
  if (parseConfiguration(parser, configuration) || parser.parseGreater())
    return {};
  return parser.getChecked<DeviceAliasAttr>(place, parser.getContext(), id, ordinal, configuration);
}

void DeviceAliasAttr::print(AsmPrinter &printer) const {
  printer << '<' << getId();
  if (std::optional<int64_t> ordinal = getOrdinal())
    printer << '[' << *ordinal << ']';
  printConfiguration(printer, getConfiguration());
  printer << '>';
}

LogicalResult DeviceAliasAttr::verify(ErrorEmitter emitError, StringAttr,
                                      std::optional<int64_t> ordinal,
                                      DictionaryAttr configuration) {
  return success(succeeded(verifyOrdinal(emitError, ordinal.value_or(0))) &&
                 succeeded(verifyOrdinalKey(emitError, configuration)));
}

LogicalResult DeviceOrdinalAttr::verify(ErrorEmitter emitError, int64_t ordinal) {
  return verifyOrdinal(emitError, ordinal);
}

LogicalResult DeviceSelectAttr::verify(ErrorEmitter emitError, ArrayAttr devices) {
  if (devices.empty())
    return emitError() << "#hal.device.select needs at least one device";
  for (Attribute device : devices)
    if (!isa<DeviceTargetAttr, DeviceAliasAttr, DeviceOrdinalAttr, DeviceFallbackAttr,
             DeviceSelectAttr>(device))
      return emitError() << "#hal.device.select chooses among devices, and " << device
                         << " is not one";
  return success();
}

LogicalResult DeviceOptimalAttr::verify(ErrorEmitter emitError, ArrayAttr affinities) {
  if (affinities.empty() ||
      !llvm::all_of(affinities, llvm::IsaPred<DeviceAffinityAttr, DevicePromiseAttr>))
    return emitError() << "#hal.device.optimal needs a non-empty list of affinities or promises";
  return success();
}

Attribute DeviceLinkAttr::parse(AsmParser &parser, Type) {
  SMLoc place = parser.getCurrentLocation();
  FlatSymbolRefAttr source, target;
  DictionaryAttr flags, extra;
  if (parser.parseLParen() || parser.parseAttribute(source) || parser.parseArrow() ||
      parser.parseAttribute(target) || parser.parseEqual() || parser.parseAttribute(flags) ||
      parseConfiguration(parser, extra) || parser.parseRParen())
    return {};
  for (NamedAttribute flag : flags)
    if ((flag.getName() != kUnifiedMemory && flag.getName() != kTransparentAccess) ||
        !isa<BoolAttr>(flag.getValue())) {
      parser.emitError(place) << "a link takes only the booleans " << kUnifiedMemory << " and "
                              << kTransparentAccess;
      return {};
    }
  auto isSet = [&](StringRef name) {
    return flags.get(name) == parser.getBuilder().getBoolAttr(true);
  };
  return get(parser.getContext(), source, target, isSet(kUnifiedMemory), isSet(kTransparentAccess),
             extra);
}

void DeviceLinkAttr::print(AsmPrinter &printer) const {
  printer << '(' << getSource() << " -> " << getTarget() << " = {";
  if (getUnifiedMemory())
    printer << kUnifiedMemory << " = true" << (getTransparentAccess() ? ", " : "");
  if (getTransparentAccess())
    printer << kTransparentAccess << " = true";
  printer << '}';
  printConfiguration(printer, getExtra());
  printer << ')';
}

Attribute DeviceTopologyAttr::parse(AsmParser &parser, Type) {
  SmallVector<DeviceLinkAttr> links;
  auto parseLink = [&]() -> ParseResult {
    links.push_back(cast_if_present<DeviceLinkAttr>(DeviceLinkAttr::parse(parser, {})));
    return success(links.back() != nullptr);
  };
  if (parser.parseLess() || parser.parseKeyword("links") || parser.parseEqual() ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, parseLink) ||
      parser.parseGreater())
    return {};
  return get(parser.getContext(), links);
}

void DeviceTopologyAttr::print(AsmPrinter &printer) const {
  printer << "<links = [";
  llvm::interleaveComma(getLinks(), printer, [&](DeviceLinkAttr link) { link.print(printer); });
  printer << "]>";
}

} // namespace passlens::hal
