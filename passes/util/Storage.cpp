#include "passes/util/Storage.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace passlens::util {

bool isStorable(Type element) { return element.isIntOrIndexOrFloat() || isa<ComplexType>(element); }

int64_t storageBytes(Type element) {
  if (auto complex = dyn_cast<ComplexType>(element))
    return 2 * storageBytes(complex.getElementType());
  unsigned bits =
      element.isIndex() ? IndexType::kInternalStorageBitWidth : element.getIntOrFloatBitWidth();
  return llvm::PowerOf2Ceil(std::max(bits, 8U)) / 8;
}

} // namespace passlens::util
