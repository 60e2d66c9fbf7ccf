#pragma once

#include "core/runtime/vulkan/Abilities.h"

#include <functional>
#include <vector>

namespace passlens::runtime::vulkan {

/// A buffer with memory of its own.
struct Allocation {
  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceMemory memory = VK_NULL_HANDLE;
  /// Null unless the memory is host-visible.
  void *mapped = nullptr;
};

/// An open device, and the owner of the objects that last as long as it does.
class LogicalDevice {
public:
  static llvm::Expected<std::unique_ptr<LogicalDevice>>
  open(const std::shared_ptr<const Instance> &instance, VkPhysicalDevice physical,
       const Abilities &abilities);

  LogicalDevice(std::shared_ptr<const Instance> instance, const Abilities &abilities,
                VkDevice handle)
      : vk(std::move(instance)), abilities(abilities), handle(handle) {}
  LogicalDevice(const LogicalDevice &) = delete;
  ~LogicalDevice();

  /// Calls a vkCreate function, and destroys the object along with the device.
  template <typename Create, typename Destroy, typename Info, typename Object>
  llvm::Error make(Create create, Destroy destroy, const Info &info, Object &object) {
    if (llvm::Error error = check(create(handle, &info, nullptr, &object), "set up the device"))
      return error;
    atClose([=, this] { destroy(handle, object, nullptr); });
    return llvm::Error::success();
  }
  void atClose(std::function<void()> action) { cleanUps.push_back(std::move(action)); }

  /// The memory has the `required` properties, and the `preferred` ones if some has room.
  llvm::Expected<Allocation> allocate(uint64_t bytes, VkBufferUsageFlags usage,
                                      VkMemoryPropertyFlags required,
                                      VkMemoryPropertyFlags preferred = 0) const;
  void release(const Allocation &allocation) const;

  const std::shared_ptr<const Instance> vk;
  const Abilities abilities;
  const VkDevice handle;

private:
  llvm::Error bindMemory(Allocation &allocation, VkBufferUsageFlags usage,
                         VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred) const;

  std::vector<std::function<void()>> cleanUps;
};

} // namespace passlens::runtime::vulkan
