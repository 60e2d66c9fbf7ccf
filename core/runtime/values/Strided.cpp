#include "core/runtime/values/Strided.h"

#include <cstring>

namespace passlens::runtime {

namespace {

struct Copier {
  void copy(const char *source, char *target, size_t dim) const {
    if (dim == outerRank) {
      std::memmove(target, source, runBytes);
      return;
    }
    for (int64_t index = 0; index < shape[dim]; ++index)
      copy(source + index * sourceStrides[dim] * elementBytes,
           target + index * targetStrides[dim] * elementBytes, dim + 1);
  }

  llvm::ArrayRef<int64_t> shape, sourceStrides, targetStrides;
  int64_t elementBytes;
  /// The dimensions inside these are contiguous on both sides, and take `runBytes`.
  size_t outerRank;
  int64_t runBytes;
};

} // namespace

void copyStrided(const void *source, llvm::ArrayRef<int64_t> sourceStrides, void *target,
                 llvm::ArrayRef<int64_t> targetStrides, llvm::ArrayRef<int64_t> shape,
                 int64_t elementBytes) {
  if (llvm::is_contained(shape, 0))
    return;
  size_t outerRank = shape.size();
  int64_t run = 1;
  while (outerRank > 0 && sourceStrides[outerRank - 1] == run &&
         targetStrides[outerRank - 1] == run)
    run *= shape[--outerRank];
  Copier{shape, sourceStrides, targetStrides, elementBytes, outerRank, run * elementBytes}.copy(
      static_cast<const char *>(source), static_cast<char *>(target), 0);
}

} // namespace passlens::runtime
