#include "views/Format.h"

#include "core/ir/Syntax.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/FormatVariadic.h"

namespace passlens::views {
namespace {

/// `units` go up by factors of a thousand.
std::string scaled(uint64_t amount, llvm::ArrayRef<const char *> units) {
  if (amount < 1000)
    return std::to_string(amount) + units.front();
  auto value = static_cast<double>(amount);
  for (; value >= 999.5 && units.size() > 1; units = units.drop_front())
    value /= 1000;
  return llvm::formatv(value < 99.95 ? "{0:F1}{1}" : "{0:F0}{1}", value, units.front());
}

} // namespace

std::string formatCount(uint64_t count) { return llvm::formatv("{0:N}", count); }

std::string formatCount(uint64_t count, llvm::StringRef noun) {
  return llvm::formatv("{0:N} {1}{2}", count, noun, count == 1 ? "" : "s");
}

std::string formatShortCount(uint64_t count) { return scaled(count, {"", "k", "M", "G"}); }

std::string formatSeconds(double seconds) {
  if (seconds >= 0.9995)
    return llvm::formatv("{0:F1} s", seconds);
  double milliseconds = seconds * 1000;
  if (milliseconds < 0.0995)
    return llvm::formatv("{0:F0} µs", milliseconds * 1000);
  return llvm::formatv(milliseconds < 9.95 ? "{0:F1} ms" : "{0:F0} ms", milliseconds);
}

std::string formatSymbol(llvm::StringRef printed) { return ir::decodeEscapes(printed); }

std::string formatBytes(uint64_t bytes) { return scaled(bytes, {" B", " kB", " MB", " GB"}); }

} // namespace passlens::views
