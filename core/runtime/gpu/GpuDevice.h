#pragma once

#include "core/runtime/devices/Devices.h"
#include "core/runtime/gpu/Queue.h"

namespace passlens::runtime::gpu {

/// The driver of the GPUs that `findAdapters` gives. They run kernels of one `format`.
Driver makeDriver(const char *id, const char *format,
                  std::function<llvm::Expected<std::vector<Adapter>>()> findAdapters);

} // namespace passlens::runtime::gpu
