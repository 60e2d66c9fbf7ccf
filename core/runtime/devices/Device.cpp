#include "core/runtime/devices/Device.h"

namespace passlens::runtime {

namespace {
uint64_t bytesNow = 0, mostBytes = 0;
} // namespace

Buffer::Buffer(Device &device, size_t size, bool isConstant)
    : device(device), size(size), isConstant(isConstant) {
  bytesNow += isConstant ? 0 : size;
  mostBytes = std::max(mostBytes, bytesNow);
}

Buffer::~Buffer() { bytesNow -= isConstant ? 0 : size; }

uint64_t Buffer::peakBytes() { return mostBytes; }
uint64_t Buffer::heldBytes() { return bytesNow; }

llvm::Expected<BufferRef> Device::upload(llvm::ArrayRef<uint8_t> bytes) {
  llvm::Expected<BufferRef> buffer = allocate(bytes.size());
  if (!buffer)
    return buffer;
  if (llvm::Error error = write(bytes.data(), {**buffer, 0, bytes.size()}))
    return error;
  return buffer;
}

} // namespace passlens::runtime
