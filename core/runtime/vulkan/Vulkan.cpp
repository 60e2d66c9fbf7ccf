#include "core/runtime/vulkan/Vulkan.h"

#include "core/runtime/vulkan/VulkanQueue.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

namespace passlens::runtime::vulkan {

static size_t preference(const Abilities &abilities) {
  constexpr VkPhysicalDeviceType order[] = {
      VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
      VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_OTHER};
  return llvm::find(order, abilities.properties.deviceType) - order;
}

llvm::Expected<std::vector<gpu::Adapter>> findAdapters() {
  std::shared_ptr<const Instance> vk;
  if (llvm::Error error = Instance::create().moveInto(vk))
    return error;
  uint32_t count = 0;
  VkResult result = vk->vkEnumeratePhysicalDevices(vk->handle, &count, nullptr);
  std::vector<VkPhysicalDevice> handles(count);
  if (result == VK_SUCCESS && count)
    result = vk->vkEnumeratePhysicalDevices(vk->handle, &count, handles.data());
  if (llvm::Error error = check(result, "list its devices"))
    return error;
  handles.resize(count);

  std::multimap<size_t, std::pair<VkPhysicalDevice, Abilities>> devices;
  for (VkPhysicalDevice handle : handles) {
    Abilities abilities = Abilities::query(*vk, handle);
    devices.emplace(preference(abilities), std::pair(handle, abilities));
  }

  std::vector<gpu::Adapter> adapters;
  for (const auto &device : llvm::make_second_range(devices)) {
    const VkPhysicalDeviceProperties &properties = device.second.properties;
    auto open = [vk, device]() -> llvm::Expected<std::unique_ptr<gpu::Queue>> {
      auto opened = LogicalDevice::open(vk, device.first, device.second);
      return opened ? openQueue(std::move(*opened)) : opened.takeError();
    };
    adapters.push_back({properties.deviceName, properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
                        device.second.obstacle(), open});
  }
  return adapters;
}

} // namespace passlens::runtime::vulkan
