#pragma once

#include "core/runtime/values/Types.h"

#include "llvm/ADT/APInt.h"

#include <cstdint>
#include <string>
#include <vector>

namespace passlens::runtime {

/// Dense row-major elements that someone else owns.
struct TensorView {
  ElementType element;
  llvm::ArrayRef<int64_t> shape;
  const uint8_t *data = nullptr;

  size_t size() const;
  /// 2 for complex numbers, and otherwise 1.
  unsigned partCount() const { return element.kind == ElementType::Kind::Complex ? 2 : 1; }
  /// The bits of element `index`, or of one part of it if it is complex.
  llvm::APInt bits(size_t index, unsigned part = 0) const;
  /// The nearest double to the same.
  double number(size_t index, unsigned part = 0) const;
  /// The shortest text that reads back as element `index`.
  std::string elementText(size_t index) const;
  /// As `2x2xf32=[1 2][3 4]`, with `...` for all but the first `limit` elements.
  std::string str(size_t limit) const;
};

/// A dense row-major tensor in host memory. A scalar has rank 0.
struct Tensor {
  ElementType element;
  Shape shape;
  std::vector<uint8_t> bytes;

  /// Fails if there is not that much memory.
  static llvm::Expected<Tensor> zeros(ElementType element, Shape shape);

  /// Copies elements that lie `strides` elements apart along each dimension.
  static llvm::Expected<Tensor> gather(const TensorView &source, llvm::ArrayRef<int64_t> strides);

  TensorView view() const { return {element, shape, bytes.data()}; }
  /// Sets the integer or float at `position`, where a complex number counts as two.
  void setPart(size_t position, const llvm::APInt &bits);
};

/// The bytes that such a tensor takes, unless an extent is negative or the product overflows.
std::optional<size_t> storageBytes(const ElementType &element, llvm::ArrayRef<int64_t> shape);

/// The strides, in elements, of dense row-major data.
Shape denseStrides(llvm::ArrayRef<int64_t> shape);

/// The indices of element number `index`.
Shape positionOf(llvm::ArrayRef<int64_t> shape, size_t index);

} // namespace passlens::runtime
