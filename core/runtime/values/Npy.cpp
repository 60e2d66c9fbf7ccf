#include "core/runtime/values/Npy.h"

#include "core/support/Errors.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/EndianStream.h"

#include <cmath>
#include <numeric>

namespace passlens::runtime {

using llvm::APFloat;
using llvm::APInt;
using llvm::StringRef;
using Kind = ElementType::Kind;

namespace {

static_assert(llvm::endianness::native == llvm::endianness::little);

constexpr llvm::StringLiteral magic = "\x93NUMPY";
/// NumPy's own limit.
constexpr size_t mostDimensions = 64;

constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> dtypes[] = {
    {"b1", "i1"},  {"i1", "i8"},   {"i2", "i16"},          {"i4", "i32"},          {"i8", "i64"},
    {"u1", "ui8"}, {"u2", "ui16"}, {"u4", "ui32"},         {"u8", "ui64"},         {"f2", "f16"},
    {"f4", "f32"}, {"f8", "f64"},  {"c8", "complex<f32>"}, {"c16", "complex<f64>"}};

/// The dtype that is `element`, or else the narrowest that holds all its values.
std::optional<std::pair<StringRef, ElementType>> dtypeFor(ElementType element) {
  if (element.kind == Kind::Index)
    element.kind = Kind::Integer;
  for (auto [code, name] : dtypes) {
    ElementType type = *ElementType::parse(name);
    if (type.kind == element.kind && type.bits >= element.bits &&
        (type == element || type.isInteger() || type.bits >= 32))
      return {{code, type}};
  }
  return std::nullopt;
}

std::optional<APInt> exactBits(double number, const llvm::fltSemantics &format) {
  // APFloat does not always say when a narrow format lacks NaN, infinity, a sign or zero.
  if (std::isnan(number))
    return APFloat::semanticsHasNaN(format)
               ? std::optional(APFloat::getNaN(format).bitcastToAPInt())
               : std::nullopt;
  if ((std::isinf(number) && !APFloat::semanticsHasInf(format)) ||
      (number < 0 && !APFloat::semanticsHasSignedRepr(format)) ||
      (number == 0 && !APFloat::semanticsHasZero(format)))
    return std::nullopt;
  APFloat value(number);
  bool inexact = false;
  value.convert(format, APFloat::rmNearestTiesToEven, &inexact);
  return inexact ? std::nullopt : std::optional(value.bitcastToAPInt());
}

/// Fails if a value would change.
llvm::Expected<Tensor> convertExactly(const TensorView &source, const ElementType &element) {
  llvm::Expected<Tensor> target = Tensor::zeros(element, source.shape.vec());
  if (!target)
    return target;
  unsigned parts = source.partCount();
  bool isSigned = source.element.kind != Kind::Unsigned;
  for (size_t position = 0, end = source.size() * parts; position < end; ++position) {
    std::optional<APInt> bits;
    if (!element.isInteger())
      bits = exactBits(source.number(position / parts, position % parts), *element.semantics);
    else if (APInt given = source.bits(position);
             given.isIntN(element.bits) || (isSigned && given.isSignedIntN(element.bits)))
      bits = isSigned ? given.sextOrTrunc(element.bits) : given.zextOrTrunc(element.bits);
    if (!bits)
      return makeError("it holds {0}, which is not exactly a value of type {1}; round it first",
                       source.elementText(position / parts), element.str());
    target->setPart(position, *bits);
  }
  return target;
}

/// The text after `key` in a Python dictionary. No value that we can read has a key's name in it.
StringRef valueOf(StringRef header, StringRef key) {
  StringRef rest =
      header.split(key).second.drop_while([](char c) { return c == '\'' || c == '"'; });
  rest = rest.ltrim();
  return rest.consume_front(":") ? rest.ltrim() : "";
}

std::optional<Shape> parseShape(StringRef text) {
  if (!text.consume_front("("))
    return std::nullopt;
  Shape shape;
  while (!(text = text.ltrim(", ")).starts_with(")")) {
    if (text.consumeInteger(10, shape.emplace_back()) || shape.size() > mostDimensions)
      return std::nullopt;
    // Python 2 marked its long integers.
    text.consume_front("L");
  }
  return shape;
}

llvm::Expected<ElementType> parseDtype(StringRef code, const ElementType &wanted) {
  // This is how ml_dtypes saves bfloat16 and the 8-bit floats.
  size_t rawBytes = wanted.storageBytes();
  if (!wanted.isInteger() && rawBytes <= 2 &&
      (code == "V" + std::to_string(rawBytes) || (code == "f1" && rawBytes == 1)))
    return wanted;
  for (auto [known, name] : dtypes)
    if (known == code)
      return *ElementType::parse(name);
  return makeError("its dtype is not a plain number of at most 64 bits; convert it with astype()");
}

llvm::Expected<StringRef> takeHeader(StringRef &bytes) {
  if (bytes.starts_with("PK"))
    return makeError("it is a zip archive, as .npz files are; save one array with numpy.save");
  if (!bytes.consume_front(magic) || bytes.size() < 6)
    return makeError("it is not a .npy file; for raw data, give its type, as in 2x3xf32=@data.bin");
  unsigned version = static_cast<uint8_t>(bytes[0]);
  if (version < 1 || version > 3)
    return makeError("it has .npy version {0}, and versions 1 to 3 are known", version);
  size_t length = version == 1 ? llvm::support::endian::read16le(bytes.data() + 2)
                               : llvm::support::endian::read32le(bytes.data() + 2);
  bytes = bytes.drop_front(version == 1 ? 4 : 6);
  if (bytes.size() < length)
    return makeError("it ends inside its header; save it again");
  StringRef header = bytes.take_front(length);
  bytes = bytes.drop_front(length);
  return header;
}

} // namespace

llvm::Expected<Tensor> readNpy(StringRef &bytes, const ElementType &wanted) {
  llvm::Expected<StringRef> header = takeHeader(bytes);
  if (!header)
    return header.takeError();
  StringRef order = valueOf(*header, "fortran_order"), code = valueOf(*header, "descr");
  std::optional<Shape> shape = parseShape(valueOf(*header, "shape"));
  if (!shape || code.empty() || !(order.starts_with("True") || order.starts_with("False")))
    return makeError("its header is damaged; save it again");
  code = code.drop_front().split(code[0]).first;
  bool bigEndian = code.starts_with(">");
  llvm::Expected<ElementType> element = parseDtype(code.ltrim("<>|="), wanted);
  if (!element)
    return element.takeError();
  std::optional<size_t> size = storageBytes(*element, *shape);
  if (!size || *size > bytes.size())
    return makeError("it has {0} bytes of data, too few for a {1}; save it again", bytes.size(),
                     shapedText(*shape, *element));

  Shape strides = denseStrides(*shape);
  if (order.starts_with("True"))
    std::exclusive_scan(shape->begin(), shape->end(), strides.begin(), int64_t(1),
                        std::multiplies());
  llvm::Expected<Tensor> tensor = Tensor::gather({*element, *shape, bytes.bytes_begin()}, strides);
  bytes = bytes.drop_front(*size);
  if (!tensor)
    return tensor;
  size_t partBytes = element->part().storageBytes();
  for (size_t start = 0; bigEndian && start < *size; start += partBytes)
    std::reverse(tensor->bytes.data() + start, tensor->bytes.data() + start + partBytes);
  // To NumPy any byte but 0 is true, while only the low bit of an i1 counts.
  if (element->bits == 1)
    for (uint8_t &byte : tensor->bytes)
      byte = byte != 0;

  auto standIn = dtypeFor(wanted);
  if (standIn && standIn->second == *element && !element->sameStorage(wanted))
    return convertExactly(tensor->view(), wanted);
  return tensor;
}

llvm::Error writeNpy(const Tensor &tensor, llvm::raw_ostream &stream) {
  auto dtype = dtypeFor(tensor.element);
  if (!dtype || tensor.shape.size() > mostDimensions)
    return makeError("NumPy cannot hold a {0}; name the file .bin to get its raw bytes",
                     shapedText(tensor.shape, tensor.element));
  auto [code, element] = *dtype;
  // Only the low bit of a stored i1 is defined.
  std::optional<Tensor> converted;
  if (!element.sameStorage(tensor.element) || element.bits == 1)
    if (llvm::Error error = convertExactly(tensor.view(), element).moveInto(converted))
      return error;

  std::string header =
      llvm::formatv("{{'descr': '{0}{1}', 'fortran_order': False, 'shape': ({2}{3}), }",
                    element.storageBytes() == 1 ? "|" : "<", code,
                    llvm::iterator_range(tensor.shape), tensor.shape.size() == 1 ? "," : "");
  size_t prefixBytes = magic.size() + 4;
  header.resize(llvm::alignTo(prefixBytes + header.size() + 1, 64) - prefixBytes, ' ');
  header.back() = '\n';
  stream << magic << '\1' << '\0';
  llvm::support::endian::write<uint16_t>(stream, header.size(), llvm::endianness::little);
  stream << header << llvm::toStringRef(converted ? converted->bytes : tensor.bytes);
  return llvm::Error::success();
}

} // namespace passlens::runtime
