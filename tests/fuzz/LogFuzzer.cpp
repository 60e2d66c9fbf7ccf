#include "core/sources/Content.h"
#include "tests/fuzz/LogProperties.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
  llvm::StringRef text(bytes, size);
  if (!passlens::looksLikeModule(text))
    llvm::consumeError(passlens::explainMissingIr("input", text));
  if (llvm::StringRef broken = passlens::test::brokenLogProperty(text); !broken.empty())
    llvm::report_fatal_error("it is not true that " + broken);
  return 0;
}
