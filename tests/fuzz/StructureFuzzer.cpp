#include "tests/fuzz/StructureProperties.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
  if (llvm::StringRef broken = passlens::test::brokenStructureProperty({bytes, size});
      !broken.empty())
    llvm::report_fatal_error("it is not true that " + broken);
  return 0;
}
