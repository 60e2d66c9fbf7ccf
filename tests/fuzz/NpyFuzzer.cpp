#include "core/runtime/values/Npy.h"
#include "tests/fuzz/Require.h"

using namespace passlens::runtime;
using passlens::test::require;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
  for (const char *wanted : {"f32", "bf16", "f8E4M3FN", "f4E2M1FN", "f8E8M0FNU", "i4", "ui33"}) {
    llvm::StringRef rest(bytes, size);
    auto tensor = llvm::expectedToOptional(readNpy(rest, *ElementType::parse(wanted)));
    if (!tensor)
      continue;
    require(tensor->bytes.size() <= size, "an array is no larger than its file");
    // An empty array may have extents that are too large for a wider type.
    if (tensor->bytes.empty())
      continue;

    std::string written;
    llvm::raw_string_ostream out(written);
    require(!llvm::errorToBool(writeNpy(*tensor, out)), "what was read can be written");
    rest = written;
    auto again = llvm::expectedToOptional(readNpy(rest, tensor->element));
    require(again && rest.empty() && again->view().str(16) == tensor->view().str(16),
            "what was written reads back the same");
  }
  return 0;
}
