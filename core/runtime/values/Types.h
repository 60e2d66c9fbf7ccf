// The types of the values that go into and come out of a compiled program.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
struct fltSemantics;
} // namespace llvm

namespace passlens::runtime {

struct ElementType {
  enum class Kind { Integer, Unsigned, Index, Float, Complex };

  Kind kind = Kind::Integer;
  /// For a complex number, the width of one part.
  unsigned bits = 0;
  /// The format of a float, or of each part of a complex number.
  const llvm::fltSemantics *semantics = nullptr;

  /// Reads MLIR's spelling, such as `i1`, `ui8`, `index`, `bf16` or `complex<f32>`.
  static std::optional<ElementType> parse(llvm::StringRef text);
  std::string str() const;

  size_t storageBytes() const;
  bool isInteger() const { return !semantics; }
  /// The type of a complex number's parts. Any other type is its own part.
  ElementType part() const;
  /// Whether the two differ at most in signedness, as `i64`, `ui64` and `index` do.
  bool sameStorage(const ElementType &other) const;

  bool operator==(const ElementType &) const = default;
};

using Shape = std::vector<int64_t>;

/// An extent that is written `?`.
inline constexpr int64_t dynamicExtent = -1;

/// Spells a shape and an element type as `2x?xf32`, or as `f32` at rank 0.
std::string shapedText(llvm::ArrayRef<int64_t> shape, const ElementType &element);

/// The type of one argument or result.
struct ValueType {
  enum class Kind { Scalar, Tensor, MemRef };

  Kind kind = Kind::Scalar;
  ElementType element;
  Shape shape;

  /// Reads `f32`, `tensor<?x4xf32>` or `memref<4xi8>`.
  static std::optional<ValueType> parse(llvm::StringRef text);
  /// Reads what shapedText() writes, as a tensor type.
  static std::optional<ValueType> parseShaped(llvm::StringRef text);
  std::string str() const;
  /// Whether a value of this type can have these extents.
  bool admits(llvm::ArrayRef<int64_t> extents) const;
};

/// A public function of a program.
struct Signature {
  std::string name;
  std::vector<ValueType> arguments;
  std::vector<ValueType> results;
  /// Why the function cannot be called from outside. Empty if it can.
  std::string obstacle;

  /// As `@name(tensor<4xf32>, i32) -> f32`.
  std::string str() const;
};

} // namespace passlens::runtime
