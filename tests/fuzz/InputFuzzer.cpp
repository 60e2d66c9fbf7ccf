// The values of --input and --expected, and of --device.
#include "core/runtime/values/ValueFlags.h"
#include "core/support/DeviceFlags.h"
#include "tests/fuzz/Require.h"

using namespace passlens::runtime;
using passlens::test::require;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
  llvm::StringRef text(bytes, size);
  llvm::consumeError(passlens::parseDeviceFlags({text.str()}).takeError());
  // These would read files.
  if (text.contains('@') || text.starts_with('*') || text.contains(".npy"))
    return -1;

  // The argument is of the type that the text states, unless that is slow to fill.
  constexpr size_t kMostBytes = 4096;
  std::optional<ValueType> type = ValueType::parseShaped(text.split('=').first.trim());
  if (!type || storageBytes(type->element, type->shape).value_or(SIZE_MAX) > kMostBytes)
    type = ValueType::parse("tensor<2xf16>");
  Signature function{"f", {*type}};
  auto read = [&](const std::string &value) {
    return llvm::expectedToOptional(readInputs(function, value, /*fillWithRandom=*/false));
  };
  auto tensors = read(text.str());
  if (!tensors)
    return 0;
  std::string printed = tensors->front().view().str(SIZE_MAX);
  auto again = read(printed);
  // Floats are printed by way of a double.
  if (type->element.isInteger() || type->element.bits <= 64)
    require(again && again->front().view().str(SIZE_MAX) == printed,
            "a printed value reads back the same: " + printed);
  return 0;
}
