#include "core/runtime/devices/Device.h"

namespace passlens::runtime {

namespace {
uint64_t heldBytes = 0, mostHeldBytes = 0;
} // namespace

Buffer::Buffer(Device &device, size_t size, bool isConstant)
    : device(device), size(size), isConstant(isConstant) {
  heldBytes += isConstant ? 0 : size;
  mostHeldBytes = std::max(mostHeldBytes, heldBytes);
}

Buffer::~Buffer() { heldBytes -= isConstant ? 0 : size; }

uint64_t Buffer::peakBytes() { return mostHeldBytes; }

llvm::Expected<BufferRef> Device::upload(llvm::ArrayRef<uint8_t> bytes) {
  llvm::Expected<BufferRef> buffer = allocate(bytes.size());
  if (!buffer)
    return buffer;
  llvm::Expected<uint8_t *> data = map({**buffer, 0, bytes.size()});
  if (!data)
    return data.takeError();
  llvm::copy(bytes, *data);
  return buffer;
}

} // namespace passlens::runtime
