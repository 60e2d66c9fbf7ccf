// Functions that LLVM's code generator and our linker make programs call.
#include "core/runtime/execution/Crash.h"

#include "llvm/ADT/APFloat.h"

#include <bit>
#include <cstdlib>

namespace {

/// Generated code never looks at what an allocator gives it.
void *orAbandon(void *memory, size_t size) {
  if (!memory && size > 0)
    passlens::runtime::abandonProgram("there is not enough memory for a memref that it allocates");
  return memory;
}

/// A bf16 is returned in the low bits of the register that a float would use.
float asBfloatResult(uint32_t bits) { return std::bit_cast<float>(bits); }

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): not our names.
extern "C" {

void *__wrap_malloc(size_t size) { return orAbandon(std::malloc(size), size); }
void *__wrap_calloc(size_t count, size_t size) {
  return orAbandon(std::calloc(count, size), std::min(count, size));
}
void *__wrap_aligned_alloc(size_t alignment, size_t size) {
  return orAbandon(std::aligned_alloc(alignment, size), size);
}

// libgcc has these only from version 13 on.
float __truncsfbf2(float value) {
  auto bits = std::bit_cast<uint32_t>(value);
  constexpr uint32_t quietBit = 0x40;
  if (std::isnan(value))
    return asBfloatResult(bits >> 16 | quietBit);
  // To the nearest, and to even on a tie.
  return asBfloatResult((bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

float __truncdfbf2(double value) {
  llvm::APFloat number(value);
  bool inexact = false;
  number.convert(llvm::APFloat::BFloat(), llvm::APFloat::rmNearestTiesToEven, &inexact);
  return asBfloatResult(number.bitcastToAPInt().getZExtValue());
}

} // extern "C"
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
