#pragma once

#include "core/runtime/gpu/Queue.h"

namespace passlens::runtime::vulkan {

/// If this environment variable is set, the Khronos validation layer checks every call,
/// synchronization included. Its first message ends the process with status 1.
inline constexpr const char *validationVariable = "PASSLENS_VULKAN_VALIDATE";

/// Opens the driver and lists its devices: cards first, then built-in GPUs, and software last.
llvm::Expected<std::vector<gpu::Adapter>> findAdapters();

} // namespace passlens::runtime::vulkan
