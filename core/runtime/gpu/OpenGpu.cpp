#include "core/runtime/gpu/OpenGpu.h"

#include "core/support/Errors.h"

#include <algorithm>

namespace passlens::runtime::gpu {

static constexpr uint64_t smallestBlock = 4 << 20;
static constexpr uint64_t largestSharedBlock = 256 << 20;

llvm::Expected<std::unique_ptr<OpenGpu>> OpenGpu::open(const Adapter &adapter, Timeline &timeline) {
  llvm::Expected<std::unique_ptr<Queue>> queue = adapter.open();
  if (!queue)
    return queue.takeError();
  llvm::Expected<Address> statusWords = (*queue)->allocate(CommandStream::statusBytes);
  if (!statusWords)
    return statusWords.takeError();
  return std::make_unique<OpenGpu>(std::move(*queue), *statusWords, timeline);
}

llvm::Expected<Address> OpenGpu::allocate(uint64_t bytes) {
  if (std::optional<Address> address = heap.allocate(bytes))
    return *address;
  if (llvm::Error error = grow(bytes))
    return makeFailure("there is no room for a buffer of {0} bytes: {1}", bytes,
                       llvm::toString(std::move(error)));
  return *heap.allocate(bytes);
}

llvm::Error OpenGpu::grow(uint64_t bytes) {
  // Empty blocks are too small, and would pile up under a tensor that keeps growing.
  for (Address block : heap.takeEmptyBlocks()) {
    commands.drain();
    queue->release(block);
  }
  uint64_t needed = Heap::blockBytesFor(bytes);
  uint64_t size =
      std::max(needed + needed / 8, std::clamp(heap.capacity(), smallestBlock, largestSharedBlock));
  llvm::Expected<Address> block = queue->allocate(size);
  if (!block) {
    llvm::consumeError(block.takeError());
    block = queue->allocate(size = needed);
  }
  if (!block)
    return block.takeError();
  heap.addBlock(*block, size);
  return llvm::Error::success();
}

} // namespace passlens::runtime::gpu
