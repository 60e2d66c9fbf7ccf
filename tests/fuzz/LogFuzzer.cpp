#include "core/sources/Content.h"
#include "tests/fuzz/LogProperties.h"
#include "tests/fuzz/Require.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
  llvm::StringRef text(bytes, size);
  if (!passlens::looksLikeModule(text))
    llvm::consumeError(passlens::explainMissingIr("input", text));
  llvm::StringRef broken = passlens::test::brokenLogProperty(text);
  passlens::test::require(broken.empty(), broken);
  return 0;
}
