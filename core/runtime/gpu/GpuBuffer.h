#pragma once

#include "core/runtime/devices/Device.h"
#include "core/runtime/gpu/OpenGpu.h"

#include "llvm/ADT/BitVector.h"

#include <cstdlib>

namespace passlens::runtime::gpu {

/// Device memory, and a copy on the host of the pages that have been mapped. Each page belongs to
/// one side at a time: map() takes it for the host, and use() gives all back.
class GpuBuffer : public Buffer {
public:
  /// Takes over the memory at `address`. A constant buffer is mapped at `constantData`.
  GpuBuffer(Device &device, OpenGpu &gpu, Address address, size_t size,
            const uint8_t *constantData = nullptr);
  ~GpuBuffer() override { gpu.release(address, size); }

  /// The address, for a command that is about to read or write the buffer.
  Address use();
  llvm::Expected<uint8_t *> map(size_t offset, size_t length);

private:
  /// Waiting for the device costs about as much as copying this many bytes.
  static constexpr size_t pageBytes = 64 << 10;

  /// Visits each run of pages in [first, end) that the host has, or has not. Gives whether any.
  bool forEachRun(size_t first, size_t end, bool onHost,
                  llvm::function_ref<void(Address, llvm::MutableArrayRef<uint8_t>)> visit);

  OpenGpu &gpu;
  const Address address;
  const uint8_t *const constantData;
  /// No command has used the buffer, so the device holds nothing worth fetching.
  bool isBlank = true;
  std::unique_ptr<uint8_t, decltype(&std::free)> hostCopy{nullptr, std::free};
  llvm::BitVector pagesOnHost;
};

} // namespace passlens::runtime::gpu
