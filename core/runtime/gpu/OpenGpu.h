#pragma once

#include "core/runtime/gpu/CommandStream.h"
#include "core/runtime/gpu/Heap.h"

namespace passlens::runtime::gpu {

/// The memory and the commands of a device that is in use. Commands run in order, so memory can be
/// released, and used again, while those that use it are still under way.
class OpenGpu {
public:
  static llvm::Expected<std::unique_ptr<OpenGpu>> open(const Adapter &adapter, Timeline &timeline);
  OpenGpu(std::unique_ptr<Queue> opened, Address statusWords, Timeline &timeline)
      : queue(std::move(opened)), commands(*queue, statusWords, timeline) {}

  llvm::Expected<Address> allocate(uint64_t bytes);
  void release(Address address, uint64_t bytes) { heap.release(address, bytes); }

  const std::unique_ptr<Queue> queue;
  CommandStream commands;

private:
  llvm::Error grow(uint64_t bytes);

  Heap heap;
};

} // namespace passlens::runtime::gpu
