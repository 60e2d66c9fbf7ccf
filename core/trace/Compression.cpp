#include "core/trace/Compression.h"

#include "core/support/Limits.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <array>
#include <memory>
#include <zstd.h>

namespace passlens {
namespace {

/// By Effort.
constexpr std::array levels{1, 3, 3, 7};
/// The range of windows that every zstd decoder accepts by default.
constexpr unsigned minWindowLog = 10, maxWindowLog = 27;
/// A frame that claims more is taken to be damaged.
constexpr uint64_t maxContentSize = uint64_t{4} << 30;
/// A block takes 4 bytes at the least, and holds 128 KiB at the most.
constexpr uint64_t maxRatio = 32 << 10;

} // namespace

std::string compress(llvm::StringRef bytes, llvm::StringRef base, Effort effort) {
  // A new one would spend longer on page faults than a small pack takes.
  thread_local std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                            ZSTD_freeCCtx);
  ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_and_parameters);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, levels[static_cast<int>(effort)]);
  if (effort == Effort::Far)
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  if (!base.empty()) {
    unsigned windowLog = llvm::Log2_64_Ceil(base.size() + bytes.size());
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog,
                           std::clamp(windowLog, minWindowLog, maxWindowLog));
    ZSTD_CCtx_refPrefix(context.get(), base.data(), base.size());
  }
  size_t bound = ZSTD_compressBound(bytes.size());
  auto frame = std::make_unique_for_overwrite<char[]>(bound);
  size_t size = ZSTD_compress2(context.get(), frame.get(), bound, bytes.data(), bytes.size());
  // With room for the worst case, only an allocation can fail.
  if (ZSTD_isError(size))
    llvm::report_bad_alloc_error(ZSTD_getErrorName(size));
  return {frame.get(), size};
}

std::optional<std::string> decompress(llvm::StringRef frame, llvm::StringRef base) {
  uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > maxContentSize || size > maxRatio * frame.size())
    return std::nullopt;
  thread_local std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                            ZSTD_freeDCtx);
  ZSTD_DCtx_reset(context.get(), ZSTD_reset_session_and_parameters);
  ZSTD_DCtx_refPrefix(context.get(), base.data(), base.size());
  std::string bytes(size, '\0');
  if (ZSTD_decompressDCtx(context.get(), bytes.data(), size, frame.data(), frame.size()) != size)
    return std::nullopt;
  return bytes;
}

std::optional<std::string> decompressListing(llvm::StringRef frame) {
  if (limits::isBomb(frame.size(), ZSTD_getFrameContentSize(frame.data(), frame.size())))
    return std::nullopt;
  return decompress(frame);
}

} // namespace passlens
