// LLVM and libstdc++ call arc4random(), which is new in glibc 2.36. With this one the runner also
// starts on Ubuntu 22.04 and RHEL 9, which many GPU machines have.
#include <cstdint>
#include <cstdlib>
#include <unistd.h>

extern "C" uint32_t arc4random() noexcept {
  uint32_t value = 0;
  if (getentropy(&value, sizeof value) != 0)
    std::abort();
  return value;
}
