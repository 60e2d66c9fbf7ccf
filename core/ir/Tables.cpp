#include "core/ir/Tables.h"

#include "llvm/Support/Alignment.h"

#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace passlens::ir {

constexpr int kHeapBytes = 256 << 20;
/// The most that glibc allows. Larger blocks are mapped on their own, if the heap lacks room.
constexpr int kLargestInHeap = 32 << 20;

void askForHugePages(void *begin, size_t bytes) {
  constexpr size_t kHugePage = size_t{2} << 20;
  size_t skipped = llvm::offsetToAlignedAddr(begin, llvm::Align(kHugePage));
  if (bytes >= skipped + kHugePage)
    madvise(static_cast<char *>(begin) + skipped, bytes - skipped, MADV_HUGEPAGE);
}

void keepHeapInHugePages() {
  constexpr int kUsualPadding = 128 << 10;
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, kLargestInHeap);
  mallopt(M_TRIM_THRESHOLD, 2 * kHeapBytes);
  // One block makes the heap grow by its padding. Under a limit on memory it may fail, harmlessly.
  mallopt(M_TOP_PAD, kHeapBytes);
  char *begin = static_cast<char *>(sbrk(0));
  void *volatile block = std::malloc(kLargestInHeap / 2);
  askForHugePages(begin, static_cast<char *>(sbrk(0)) - begin);
  mallopt(M_TOP_PAD, kUsualPadding);
  std::free(block);
}

void readyHeapForDiff(size_t lines) {
  constexpr size_t kBytesPerLine = 1000, kBlock = kLargestInHeap / 2, kPage = 4096;
  std::vector<void *> blocks(std::min<size_t>(lines * kBytesPerLine, kHeapBytes) / kBlock);
  for (void *&block : blocks) {
    block = std::malloc(kBlock);
    if (!block)
      break;
    askForHugePages(block, kBlock);
    for (size_t at = 0; at < kBlock; at += kPage)
      static_cast<volatile char *>(block)[at] = 0;
  }
  for (void *block : blocks)
    std::free(block);
}

} // namespace passlens::ir
