// How the arguments, results and attributes of a custom call are laid out for its callee.
#pragma once

#include "passes/rt/encoding/ModuleSymbols.h"

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"

#include <functional>

namespace passlens::rt {

class Encoder;

/// The X of `__type_id_X`, or nothing if the subject has none.
using TypeId = std::optional<std::string>;

/// Lays out arguments and results of some types. Values come and go in their LLVM form.
class ArgumentEncoding {
public:
  using Builder = mlir::ImplicitLocOpBuilder;
  virtual ~ArgumentEncoding() = default;

  /// Nothing if this encoding does not apply.
  virtual TypeId typeId(Encoder &encoder, mlir::Type type) const = 0;
  /// What the callee's pointer to the argument points at.
  virtual mlir::Value encode(Encoder &encoder, Builder &b, mlir::Type type,
                             mlir::Value value) const = 0;
  /// What a result's slot holds before the call.
  virtual mlir::Value blank(Encoder &encoder, Builder &b, mlir::Type type) const = 0;
  /// The result, from what the callee left in its slot.
  virtual mlir::Value decode(Encoder &encoder, Builder &b, mlir::Type type,
                             mlir::Value slot) const = 0;
};

class AttributeEncoding {
public:
  using Builder = mlir::ImplicitLocOpBuilder;
  virtual ~AttributeEncoding() = default;

  /// Nothing if this encoding does not apply.
  virtual TypeId typeId(Encoder &encoder, mlir::Attribute attribute) const = 0;
  /// A pointer to the value, which must be constant.
  virtual mlir::Value encode(Encoder &encoder, Builder &b, mlir::Attribute attribute) const = 0;
};

using TypeIdNames = std::vector<std::function<TypeId(mlir::Type)>>;
using ArgumentEncodings = std::vector<std::unique_ptr<ArgumentEncoding>>;
using AttributeEncodings = std::vector<std::unique_ptr<AttributeEncoding>>;

/// Each callback adds to a list that already holds the built-in entries. The first match wins.
struct Extensions {
  /// Opaque types and the LLVM type of each. They are replaced wherever they occur.
  std::function<void(mlir::TypeConverter &)> addTypeConversions;
  /// An integer or float type that has a name can be passed by value.
  std::function<void(TypeIdNames &)> addTypeIdNames;
  std::function<void(ArgumentEncodings &)> addArgumentEncodings;
  std::function<void(AttributeEncodings &)> addAttributeEncodings;
};

/// Passes values of the types that `accepts` as they are, under the name of their type.
std::unique_ptr<ArgumentEncoding> byValueEncoding(std::function<bool(mlir::Type)> accepts);
/// Passes ranked, strided memrefs whose element type `dtypeOf` gives a code for.
std::unique_ptr<ArgumentEncoding>
memRefEncoding(std::function<std::optional<int>(mlir::Type)> dtypeOf);
/// Passes an attribute as the integer that `valueOf` gives for it, unless that is null.
std::unique_ptr<AttributeEncoding>
enumEncoding(std::function<mlir::IntegerAttr(mlir::Attribute)> valueOf);
/// Passes an attribute as the `attrs` array of the fields that `fieldsOf` gives, unless null.
std::unique_ptr<AttributeEncoding>
structEncoding(std::string typeId, std::function<mlir::DictionaryAttr(mlir::Attribute)> fieldsOf);

void addBuiltinEncodings(ArgumentEncodings &encodings);
void addBuiltinEncodings(AttributeEncodings &encodings);

/// All the encodings, and the module that their constants go to.
class Encoder {
public:
  using Builder = mlir::ImplicitLocOpBuilder;

  Encoder(mlir::ModuleOp module, const Extensions &extensions);

  TypeId nameOf(mlir::Type type) const;
  /// Null if there is no way to pass it.
  const ArgumentEncoding *encodingOf(mlir::Type type);
  const AttributeEncoding *encodingOf(mlir::Attribute attribute);

  /// A pointer to the `attrs` array. All the attributes must have an encoding.
  mlir::Value encodeAttributes(Builder &b, mlir::DictionaryAttr attributes);
  /// A pointer to a length and a text.
  mlir::Value encodeString(Builder &b, llvm::StringRef stem, mlir::StringAttr text);

  ModuleSymbols symbols;
  /// Converts the opaque types alone.
  mlir::TypeConverter opaqueTypes;
  mlir::LLVMTypeConverter llvmTypes;

private:
  TypeIdNames names;
  ArgumentEncodings arguments;
  AttributeEncodings attributes;
};

mlir::Value constantInt(mlir::ImplicitLocOpBuilder &b, int64_t value, unsigned bits = 64);
/// An LLVM struct or array of `type` that holds `fields`.
mlir::Value aggregate(mlir::ImplicitLocOpBuilder &b, mlir::Type type, mlir::ValueRange fields);
/// Bridges between a type and its LLVM form.
mlir::Value castTo(mlir::ImplicitLocOpBuilder &b, mlir::Type type, mlir::Value value);

} // namespace passlens::rt
