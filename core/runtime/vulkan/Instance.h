#pragma once

#include "llvm/Support/Error.h"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include <memory>

// clang-format off
#define PASSLENS_FOR_EACH_VULKAN_FUNCTION(X)                                                       \
  X(vkAllocateCommandBuffers) X(vkAllocateDescriptorSets) X(vkAllocateMemory)                      \
  X(vkBeginCommandBuffer) X(vkBindBufferMemory) X(vkCmdBindDescriptorSets) X(vkCmdBindPipeline)    \
  X(vkCmdCopyBuffer) X(vkCmdDispatch) X(vkCmdFillBuffer) X(vkCmdPipelineBarrier)                   \
  X(vkCmdResetQueryPool) X(vkCmdWriteTimestamp) X(vkCreateBuffer) X(vkCreateCommandPool)           \
  X(vkCreateComputePipelines) X(vkCreateDebugUtilsMessengerEXT) X(vkCreateDescriptorPool)          \
  X(vkCreateDescriptorSetLayout) X(vkCreateDevice) X(vkCreateFence) X(vkCreatePipelineLayout)      \
  X(vkCreateQueryPool) X(vkCreateShaderModule) X(vkDestroyBuffer) X(vkDestroyCommandPool)          \
  X(vkDestroyDebugUtilsMessengerEXT) X(vkDestroyDescriptorPool) X(vkDestroyDescriptorSetLayout)    \
  X(vkDestroyDevice) X(vkDestroyFence) X(vkDestroyInstance) X(vkDestroyPipeline)                   \
  X(vkDestroyPipelineLayout) X(vkDestroyQueryPool) X(vkDestroyShaderModule) X(vkDeviceWaitIdle)    \
  X(vkEndCommandBuffer) X(vkEnumeratePhysicalDevices) X(vkFreeMemory) X(vkGetBufferDeviceAddress)  \
  X(vkGetBufferMemoryRequirements) X(vkGetDeviceQueue) X(vkGetPhysicalDeviceFeatures2)             \
  X(vkGetPhysicalDeviceMemoryProperties) X(vkGetPhysicalDeviceProperties)                          \
  X(vkGetPhysicalDeviceProperties2) X(vkGetPhysicalDeviceQueueFamilyProperties)                    \
  X(vkGetQueryPoolResults) X(vkMapMemory) X(vkQueueSubmit) X(vkResetFences)                        \
  X(vkUpdateDescriptorSets) X(vkWaitForFences)
// clang-format on

namespace passlens::runtime::vulkan {

/// The loader's functions, and the instance that they belong to.
class Instance {
public:
  static llvm::Expected<std::shared_ptr<const Instance>> create();
  Instance() = default;
  Instance(const Instance &) = delete;
  ~Instance();

  VkInstance handle = VK_NULL_HANDLE;

#define PASSLENS_DECLARE_VULKAN_FUNCTION(name) PFN_##name name = nullptr;
  PASSLENS_FOR_EACH_VULKAN_FUNCTION(PASSLENS_DECLARE_VULKAN_FUNCTION)
#undef PASSLENS_DECLARE_VULKAN_FUNCTION

private:
  VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
};

/// `action` completes "Vulkan could not".
llvm::Error check(VkResult result, const char *action);

} // namespace passlens::runtime::vulkan
