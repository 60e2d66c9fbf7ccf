#include "passes/rt/host/Manifest.h"

#include "core/runtime/Abi.h"
#include "passes/hal/HalAttrs.h"
#include "passes/util/Storage.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"

namespace passlens::rt {

using namespace mlir;

namespace {

std::string spell(Type type) {
  std::string text;
  llvm::raw_string_ostream(text) << type;
  return text;
}

/// Whether dense row-major data, which is what the runner has, suits the layout of `type`.
bool admitsDenseData(MemRefType type) {
  auto [strides, offset] = type.getStridesAndOffset();
  auto dense = MemRefType::get(type.getShape(), type.getElementType()).getStridesAndOffset().first;
  auto suits = [](int64_t wanted, int64_t given) {
    return ShapedType::isDynamic(wanted) || wanted == given;
  };
  return suits(offset, 0) && llvm::equal(strides, dense, suits);
}

/// `type` less its layout and encoding, or null if the runner cannot pass it.
Type runnerType(Type type, bool isArgument) {
  Type element = getElementTypeOrSelf(type);
  if (!util::isStorable(element) ||
      (isa<ComplexType>(element) && !isa<FloatType>(cast<ComplexType>(element).getElementType())))
    return nullptr;
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return RankedTensorType::get(tensor.getShape(), element);
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref)
    return type == element ? type : nullptr;
  if (!memref.isStrided() || memref.getMemorySpace() || (isArgument && !admitsDenseData(memref)))
    return nullptr;
  return MemRefType::get(memref.getShape(), element);
}

/// Lists `declared`, which `lowered` must be the flattened form of. Gives the obstacle, if any.
std::string describe(TypeRange declared, TypeRange lowered, bool isArgument,
                     llvm::json::Array &spellings) {
  size_t next = 0;
  for (Type type : declared) {
    Type passed = runnerType(type, isArgument);
    auto tensor = dyn_cast<RankedTensorType>(type);
    if (!passed || next >= lowered.size() || isa<hal::BufferType>(lowered[next]) != bool(tensor))
      return llvm::formatv("it {0} {1}, and the runner passes only scalars, ranked tensors and "
                           "dense ranked memrefs",
                           isArgument ? "takes" : "returns", spell(type));
    spellings.push_back(spell(passed));
    next += 1 + (tensor ? tensor.getNumDynamicDims() : 0);
  }
  return next == lowered.size() ? "" : "its type no longer agrees with its abi.signature";
}

} // namespace

Manifest::Manifest(DictionaryAttr target) {
  auto text = [&](StringRef key) {
    auto value = target.getAs<StringAttr>(key);
    return llvm::json::fixUTF8(value ? value.getValue() : "");
  };
  root = llvm::json::Object{{"abi", runtime::abiVersion},
                            {"triple", text("target_triple")},
                            {"cpu", text("cpu")},
                            {"features", text("cpu_features")}};
}

std::optional<size_t> Manifest::addFunction(StringRef name, FunctionOpInterface function) {
  auto lowered = FunctionType::get(function.getContext(), function.getArgumentTypes(),
                                   function.getResultTypes());
  FunctionType declared = lowered;
  if (auto signature = function->getAttrOfType<TypeAttr>("abi.signature"))
    if (auto type = dyn_cast<FunctionType>(signature.getValue()))
      declared = type;

  llvm::json::Array arguments, results;
  std::string obstacle = describe(declared.getInputs(), lowered.getInputs(), true, arguments);
  if (obstacle.empty())
    obstacle = describe(declared.getResults(), lowered.getResults(), false, results);

  llvm::json::Object entry{{"name", llvm::json::fixUTF8(name)}};
  if (!obstacle.empty()) {
    entry["obstacle"] = obstacle;
    functions.push_back(std::move(entry));
    return std::nullopt;
  }
  entry["arguments"] = std::move(arguments);
  entry["results"] = std::move(results);
  functions.push_back(std::move(entry));
  return functions.size() - 1;
}

void Manifest::setEntry(size_t position, const std::string &symbol) {
  (*functions[position].getAsObject())["entry"] = symbol;
}

void Manifest::setInitializer(const std::string &symbol) { root["initializer"] = symbol; }

void Manifest::addTo(ModuleOp module) {
  root["functions"] = std::move(functions);
  std::string text;
  llvm::raw_string_ostream(text) << llvm::json::Value(std::move(root)) << '\0';
  auto b = OpBuilder::atBlockEnd(module.getBody());
  LLVM::GlobalOp::create(b, module.getLoc(), LLVM::LLVMArrayType::get(b.getI8Type(), text.size()),
                         /*isConstant=*/true, LLVM::Linkage::External, runtime::manifestSymbol,
                         b.getStringAttr(text));
}

} // namespace passlens::rt
