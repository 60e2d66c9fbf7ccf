#include "core/sources/input/Allowance.h"

#include "core/support/Errors.h"
#include "core/support/Limits.h"
#include "core/support/Text.h"
#include "core/trace/TraceFile.h"

#include <cstring>

namespace passlens::logs {

using namespace limits;

llvm::Error Allowance::spend(llvm::StringRef name, llvm::StringRef block, uint64_t packedBytes) {
  if (block.empty())
    return llvm::Error::success();
  if (std::exchange(isFirst, false))
    isUnknownBinary = block.take_front(4096).contains('\0') && !isMlirBytecode(block) &&
                      !block.starts_with(TraceFile::magic);
  constexpr llvm::StringLiteral kHeaderWord = "Dump ";
  if (memmem(block.data(), block.size(), kHeaderWord.data(), kHeaderWord.size())) {
    unpacked = 0;
    packedAtHeader = packedBytes;
    isUnknownBinary = false;
  }
  unpacked += block.size();
  const auto *newline = static_cast<const char *>(memrchr(block.data(), '\n', block.size()));
  lineBytes = newline ? block.end() - newline - 1 : lineBytes + block.size();

  if (isBomb(packedBytes - packedAtHeader, unpacked))
    return makeError("'{0}' is over the limit for compressed files: {1} MiB of it have no dump "
                     "header and were packed more than {2} to 1; if you trust it, unpack it first",
                     name, kUnpackedBytes / kMiB, kUnpackedRatio);
  if (isUnknownBinary && unpacked > kUnpackedBytes)
    return makeError("'{0}' is binary data, and has no dump header within the limit of {1} MiB; "
                     "give a module, a log or a trace",
                     name, kUnpackedBytes / kMiB);
  if (lineBytes > kLineBytes || unpacked > kStepBytes)
    return makeError("'{0}' is over the limit of {1} GiB for a line, or {2} GiB for a dump; print "
                     "it with --mlir-elide-elementsattrs-if-larger=16",
                     name, kLineBytes / kGiB, kStepBytes / kGiB);
  return llvm::Error::success();
}

} // namespace passlens::logs
