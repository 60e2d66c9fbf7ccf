#include "core/runtime/values/Types.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

namespace passlens::runtime {

namespace {

using llvm::APFloat;
using llvm::StringRef;

/// Wider integers exist, but nobody types or reads them.
constexpr unsigned mostIntegerBits = 1024;

constexpr std::pair<llvm::StringLiteral, APFloat::Semantics> floatFormats[] = {
    {"f16", APFloat::S_IEEEhalf},
    {"bf16", APFloat::S_BFloat},
    {"tf32", APFloat::S_FloatTF32},
    {"f32", APFloat::S_IEEEsingle},
    {"f64", APFloat::S_IEEEdouble},
    {"f80", APFloat::S_x87DoubleExtended},
    {"f128", APFloat::S_IEEEquad},
    {"f8E5M2", APFloat::S_Float8E5M2},
    {"f8E4M3", APFloat::S_Float8E4M3},
    {"f8E3M4", APFloat::S_Float8E3M4},
    {"f8E4M3FN", APFloat::S_Float8E4M3FN},
    {"f8E5M2FNUZ", APFloat::S_Float8E5M2FNUZ},
    {"f8E4M3FNUZ", APFloat::S_Float8E4M3FNUZ},
    {"f8E4M3B11FNUZ", APFloat::S_Float8E4M3B11FNUZ},
    {"f8E8M0FNU", APFloat::S_Float8E8M0FNU},
    {"f6E3M2FN", APFloat::S_Float6E3M2FN},
    {"f6E2M3FN", APFloat::S_Float6E2M3FN},
    {"f4E2M1FN", APFloat::S_Float4E2M1FN}};

/// Takes `name<` and `>` off `text`, if it has both.
bool unwrap(StringRef &text, StringRef name) {
  StringRef inner = text;
  if (!inner.consume_front(name) || !inner.consume_front("<") || !inner.consume_back(">"))
    return false;
  text = inner;
  return true;
}

std::string listTypes(llvm::ArrayRef<ValueType> types) {
  return llvm::join(llvm::map_range(types, [](const ValueType &type) { return type.str(); }), ", ");
}

} // namespace

std::optional<ElementType> ElementType::parse(StringRef text) {
  bool isComplex = unwrap(text, "complex");
  for (auto [name, format] : floatFormats)
    if (name == text) {
      const llvm::fltSemantics &semantics = APFloat::EnumToSemantics(format);
      return ElementType{isComplex ? Kind::Complex : Kind::Float, APFloat::getSizeInBits(semantics),
                         &semantics};
    }
  if (isComplex)
    return std::nullopt;
  if (text == "index")
    return ElementType{Kind::Index, 64};
  ElementType type{text.consume_front("ui") ? Kind::Unsigned : Kind::Integer};
  if (type.kind == Kind::Integer && !text.consume_front("si") && !text.consume_front("i"))
    return std::nullopt;
  if (text.getAsInteger(10, type.bits) || type.bits == 0 || type.bits > mostIntegerBits)
    return std::nullopt;
  return type;
}

std::string ElementType::str() const {
  if (kind == Kind::Complex)
    return "complex<" + part().str() + ">";
  for (auto [name, format] : floatFormats)
    if (semantics == &APFloat::EnumToSemantics(format))
      return name.str();
  return kind == Kind::Index ? "index"
                             : (kind == Kind::Unsigned ? "ui" : "i") + std::to_string(bits);
}

size_t ElementType::storageBytes() const {
  return llvm::PowerOf2Ceil(std::max(bits, 8U)) / 8 * (kind == Kind::Complex ? 2 : 1);
}

ElementType ElementType::part() const {
  return {kind == Kind::Complex ? Kind::Float : kind, bits, semantics};
}

bool ElementType::sameStorage(const ElementType &other) const {
  return isInteger() ? other.isInteger() && bits == other.bits : *this == other;
}

std::string shapedText(llvm::ArrayRef<int64_t> shape, const ElementType &element) {
  std::string text;
  for (int64_t extent : shape)
    text += (extent == dynamicExtent ? "?" : std::to_string(extent)) + "x";
  return text + element.str();
}

std::optional<ValueType> ValueType::parse(StringRef text) {
  Kind kind = unwrap(text, "tensor") ? Kind::Tensor : Kind::Scalar;
  if (kind == Kind::Scalar && unwrap(text, "memref"))
    kind = Kind::MemRef;
  std::optional<ValueType> type = parseShaped(text);
  if (!type || (kind == Kind::Scalar && !type->shape.empty()))
    return std::nullopt;
  type->kind = kind;
  return type;
}

std::optional<ValueType> ValueType::parseShaped(StringRef text) {
  Shape shape;
  while (!text.empty() && (llvm::isDigit(text[0]) || text[0] == '?')) {
    int64_t extent = dynamicExtent;
    if ((!text.consume_front("?") && text.consumeInteger(10, extent)) || !text.consume_front("x"))
      return std::nullopt;
    shape.push_back(extent);
  }
  std::optional<ElementType> element = ElementType::parse(text);
  if (!element)
    return std::nullopt;
  return ValueType{Kind::Tensor, *element, std::move(shape)};
}

std::string ValueType::str() const {
  if (kind == Kind::Scalar)
    return element.str();
  return (kind == Kind::Tensor ? "tensor<" : "memref<") + shapedText(shape, element) + ">";
}

bool ValueType::admits(llvm::ArrayRef<int64_t> extents) const {
  return llvm::equal(shape, extents, [](int64_t wanted, int64_t given) {
    return wanted == dynamicExtent || wanted == given;
  });
}

std::string Signature::str() const {
  if (!obstacle.empty())
    return "@" + name;
  std::string text = "@" + name + "(" + listTypes(arguments) + ")";
  if (results.empty())
    return text;
  return text + " -> " + (results.size() == 1 ? results[0].str() : "(" + listTypes(results) + ")");
}

} // namespace passlens::runtime
