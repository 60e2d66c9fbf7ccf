#include "core/runtime/vulkan/LogicalDevice.h"

#include "core/support/Errors.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::runtime::vulkan {

llvm::Expected<std::unique_ptr<LogicalDevice>>
LogicalDevice::open(const std::shared_ptr<const Instance> &instance, VkPhysicalDevice physical,
                    const Abilities &abilities) {
  float priority = 1;
  VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                .queueFamilyIndex = *abilities.computeFamily,
                                .queueCount = 1,
                                .pQueuePriorities = &priority};
  VkPhysicalDeviceVulkan11Features features11 = abilities.features11;
  VkPhysicalDeviceVulkan12Features features12 = abilities.features12;
  features11.pNext = &features12;
  VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                          .pNext = &features11,
                          .queueCreateInfoCount = 1,
                          .pQueueCreateInfos = &queue,
                          .pEnabledFeatures = &abilities.features};
  VkDevice handle = VK_NULL_HANDLE;
  if (llvm::Error error =
          check(instance->vkCreateDevice(physical, &info, nullptr, &handle), "open the device"))
    return error;
  return std::make_unique<LogicalDevice>(instance, abilities, handle);
}

LogicalDevice::~LogicalDevice() {
  for (const std::function<void()> &cleanUp : llvm::reverse(cleanUps))
    cleanUp();
  vk->vkDestroyDevice(handle, nullptr);
}

llvm::Expected<Allocation> LogicalDevice::allocate(uint64_t bytes, VkBufferUsageFlags usage,
                                                   VkMemoryPropertyFlags required,
                                                   VkMemoryPropertyFlags preferred) const {
  if (bytes > abilities.maxBufferBytes)
    return makeFailure("the device allows at most {0} bytes in one piece",
                       abilities.maxBufferBytes);
  VkBufferCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = usage};
  Allocation allocation;
  if (llvm::Error error =
          check(vk->vkCreateBuffer(handle, &info, nullptr, &allocation.buffer), "make a buffer"))
    return error;
  if (llvm::Error error = bindMemory(allocation, usage, required, preferred)) {
    release(allocation);
    return error;
  }
  return allocation;
}

llvm::Error LogicalDevice::bindMemory(Allocation &allocation, VkBufferUsageFlags usage,
                                      VkMemoryPropertyFlags required,
                                      VkMemoryPropertyFlags preferred) const {
  VkMemoryRequirements needs;
  vk->vkGetBufferMemoryRequirements(handle, allocation.buffer, &needs);
  VkMemoryAllocateFlagsInfo addressable{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                            .allocationSize = needs.size};
  if (usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT)
    info.pNext = &addressable;

  // The specification orders the types so that the first with some properties is the best one.
  auto allocateFirstWith = [&](VkMemoryPropertyFlags wanted) {
    for (uint32_t index = 0; index < abilities.memory.memoryTypeCount; ++index) {
      const VkMemoryType &type = abilities.memory.memoryTypes[index];
      if (!(needs.memoryTypeBits >> index & 1) || (type.propertyFlags & wanted) != wanted ||
          needs.size > abilities.memory.memoryHeaps[type.heapIndex].size)
        continue;
      info.memoryTypeIndex = index;
      VkDeviceMemory memory = VK_NULL_HANDLE;
      VkResult result = vk->vkAllocateMemory(handle, &info, nullptr, &memory);
      if (result == VK_SUCCESS)
        allocation.memory = memory;
      return result;
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  };
  VkResult result = allocateFirstWith(required | preferred);
  if (result != VK_SUCCESS && preferred)
    result = allocateFirstWith(required);
  if (result == VK_SUCCESS)
    result = vk->vkBindBufferMemory(handle, allocation.buffer, allocation.memory, 0);
  if (result == VK_SUCCESS && (required & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT))
    result = vk->vkMapMemory(handle, allocation.memory, 0, VK_WHOLE_SIZE, 0, &allocation.mapped);
  return check(result, "allocate memory");
}

void LogicalDevice::release(const Allocation &allocation) const {
  vk->vkDestroyBuffer(handle, allocation.buffer, nullptr);
  vk->vkFreeMemory(handle, allocation.memory, nullptr);
}

} // namespace passlens::runtime::vulkan
