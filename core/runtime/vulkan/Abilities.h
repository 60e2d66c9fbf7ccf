#pragma once

#include "core/runtime/vulkan/Instance.h"

#include "llvm/ADT/ArrayRef.h"

#include <optional>
#include <string>

namespace passlens::runtime::vulkan {

/// What a physical device says about itself. Below Vulkan 1.2, only `properties` is filled in.
struct Abilities {
  static Abilities query(const Instance &vk, VkPhysicalDevice device);

  /// Why the device can run none of our programs. Empty if it can.
  std::string obstacle() const;
  /// An error if the SPIR-V asks for more than the device has.
  llvm::Error admit(llvm::ArrayRef<uint32_t> spirv) const;

  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceVulkan11Properties properties11{};
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): no driver has the id 0.
  VkPhysicalDeviceVulkan12Properties properties12{};
  VkPhysicalDeviceMemoryProperties memory{};
  uint64_t maxBufferBytes = 0;

  /// Of the device's features, only those that kernels may use. They are the ones to enable.
  VkPhysicalDeviceFeatures features{};
  VkPhysicalDeviceVulkan11Features features11{};
  VkPhysicalDeviceVulkan12Features features12{};

  std::optional<uint32_t> computeFamily;
  uint32_t timestampBits = 0;
};

} // namespace passlens::runtime::vulkan
