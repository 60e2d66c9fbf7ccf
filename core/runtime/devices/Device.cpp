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
  if (llvm::Error error = write(bytes.data(), {**buffer, 0, bytes.size()}))
    return error;
  return buffer;
}

} // namespace passlens::runtime
