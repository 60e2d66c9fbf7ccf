#pragma once

#include "core/runtime/devices/Device.h"

#include <memory>

namespace passlens::runtime {

/// Runs each `Kernel` of Abi.h to its end. 0 threads means one for each core that we may use.
std::unique_ptr<Device> createCpuDevice(unsigned threads);

/// Called by a kernel whose guard has failed. Ends its group, and makes the dispatch fail.
extern "C" [[noreturn]] void passlensKernelFailed(const char *message);

} // namespace passlens::runtime
