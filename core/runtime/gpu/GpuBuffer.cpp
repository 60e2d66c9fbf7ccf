#include "core/runtime/gpu/GpuBuffer.h"

#include "core/runtime/Abi.h"
#include "core/support/Errors.h"

namespace passlens::runtime::gpu {

GpuBuffer::GpuBuffer(Device &device, OpenGpu &gpu, Address address, size_t size,
                     const uint8_t *constantData)
    : Buffer(device, size, /*isConstant=*/constantData), gpu(gpu), address(address),
      constantData(constantData) {}

Address GpuBuffer::use() {
  forEachRun(0, pagesOnHost.size(), /*onHost=*/true,
             [&](Address run, llvm::ArrayRef<uint8_t> bytes) { gpu.commands.upload(bytes, run); });
  pagesOnHost.reset();
  isBlank = false;
  return address;
}

llvm::Expected<uint8_t *> GpuBuffer::map(size_t offset, size_t length) {
  if (constantData)
    return const_cast<uint8_t *>(constantData) + offset;
  if (!hostCopy) {
    hostCopy.reset(static_cast<uint8_t *>(
        std::aligned_alloc(bufferAlignment, llvm::alignTo(size + 1, bufferAlignment))));
    if (!hostCopy)
      return makeFailure("there is not enough memory for a copy of a buffer of {0} bytes", size);
    pagesOnHost.resize(llvm::divideCeil(size, pageBytes));
  }
  size_t first = offset / pageBytes, end = llvm::divideCeil(offset + length, pageBytes);
  auto fetch = [&](Address run, llvm::MutableArrayRef<uint8_t> bytes) {
    gpu.commands.download(run, bytes);
  };
  if (!isBlank && forEachRun(first, end, /*onHost=*/false, fetch))
    if (llvm::Error error = gpu.commands.finish())
      return error;
  pagesOnHost.set(first, end);
  return hostCopy.get() + offset;
}

bool GpuBuffer::forEachRun(
    size_t first, size_t end, bool onHost,
    llvm::function_ref<void(Address, llvm::MutableArrayRef<uint8_t>)> visit) {
  auto next = [&](size_t from, bool value) {
    int page = pagesOnHost.find_first_in(from, end, value);
    return page < 0 ? end : page;
  };
  bool any = false;
  for (size_t start = next(first, onHost); start < end; any = true) {
    size_t stop = next(start, !onHost), offset = start * pageBytes;
    visit(address + offset, {hostCopy.get() + offset, std::min(stop * pageBytes, size) - offset});
    start = next(stop, onHost);
  }
  return any;
}

} // namespace passlens::runtime::gpu
