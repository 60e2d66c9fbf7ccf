// What passlens-add-references tells the runtime about one dispatch in the source.
#pragma once

#include "core/runtime/values/Types.h"

namespace passlens::runtime {

/// It arrives as a JSON object with a key for each member.
struct Site {
  struct Binding {
    bool reads = false, writes = false;
    /// As `?x4xf32`.
    ValueType type;
    /// For each `?`, the scalar that holds it.
    std::vector<size_t> extents;

    /// Its shape in a buffer of `bytes`; the whole buffer as one row if the shape is not known.
    Shape shape(llvm::ArrayRef<uint64_t> scalars, size_t bytes) const;
  };

  static llvm::Expected<Site> parse(llvm::StringRef text);

  std::string file;
  uint32_t line = 0, column = 0;
  std::vector<uint32_t> fusedLines;
  /// The least precise float type that the kernel rounds to.
  ElementType precision;
  std::vector<Binding> bindings;
  std::vector<ElementType> scalars;
};

} // namespace passlens::runtime
