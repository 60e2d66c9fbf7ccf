#pragma once

#include "core/runtime/gpu/Queue.h"
#include "core/runtime/vulkan/LogicalDevice.h"

namespace passlens::runtime::vulkan {

llvm::Expected<std::unique_ptr<gpu::Queue>> openQueue(std::unique_ptr<LogicalDevice> device);

} // namespace passlens::runtime::vulkan
