#pragma once

#include "core/runtime/gpu/Queue.h"

namespace passlens::runtime::cuda {

/// Opens the driver and lists its devices in its own order, which puts the fastest first.
llvm::Expected<std::vector<gpu::Adapter>> findAdapters(const char *library = "libcuda.so.1");

} // namespace passlens::runtime::cuda
