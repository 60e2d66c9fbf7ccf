#include "core/runtime/vulkan/Abilities.h"

#include "core/runtime/GpuKernel.h"
#include "core/support/Errors.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <spirv/unified1/spirv.hpp>

namespace passlens::runtime::vulkan {

// The pairs of feature and capability are those of the specification's "SPIR-V Environment".
#define PASSLENS_FOR_EACH_FEATURE(X)                                                               \
  X(features, shaderInt16, Int16)                                                                  \
  X(features, shaderInt64, Int64)                                                                  \
  X(features, shaderFloat64, Float64)                                                              \
  X(features11, storageBuffer16BitAccess, StorageBuffer16BitAccess)                                \
  X(features12, storageBuffer8BitAccess, StorageBuffer8BitAccess)                                  \
  X(features12, shaderInt8, Int8)                                                                  \
  X(features12, shaderFloat16, Float16)                                                            \
  X(features12, bufferDeviceAddress, PhysicalStorageBufferAddresses)

namespace {

/// A capability, or an execution mode for one width of float.
struct Need {
  spv::Op declaration;
  uint32_t value;
  uint32_t floatBits = 0;

  bool operator==(const Need &) const = default;
};

struct Offer {
  Need need;
  const char *name;
  uint32_t present;
};

std::vector<Offer> offers(const Abilities &device) {
  auto subgroup = [&](spv::Capability capability, const char *name, uint32_t operations) {
    bool inCompute = device.properties11.subgroupSupportedStages & VK_SHADER_STAGE_COMPUTE_BIT;
    return Offer{{spv::OpCapability, capability},
                 name,
                 inCompute && (device.properties11.subgroupSupportedOperations & operations)};
  };
#define PASSLENS_FEATURE(group, name, capability)                                                  \
  {{spv::OpCapability, spv::Capability##capability}, #name, device.group.name},
#define PASSLENS_PRESERVE(bits)                                                                    \
  {                                                                                                \
    {spv::OpExecutionMode, spv::ExecutionModeSignedZeroInfNanPreserve, bits},                      \
        "shaderSignedZeroInfNanPreserveFloat" #bits,                                               \
        device.properties12.shaderSignedZeroInfNanPreserveFloat##bits                              \
  }
  return {PASSLENS_FOR_EACH_FEATURE(PASSLENS_FEATURE) PASSLENS_PRESERVE(16),
          PASSLENS_PRESERVE(32),
          PASSLENS_PRESERVE(64),
          subgroup(spv::CapabilityGroupNonUniform, "basic subgroup operations",
                   VK_SUBGROUP_FEATURE_BASIC_BIT),
          subgroup(spv::CapabilityGroupNonUniformArithmetic, "subgroup arithmetic",
                   VK_SUBGROUP_FEATURE_ARITHMETIC_BIT),
          subgroup(spv::CapabilityGroupNonUniformShuffle, "subgroup shuffles",
                   VK_SUBGROUP_FEATURE_SHUFFLE_BIT)};
#undef PASSLENS_PRESERVE
#undef PASSLENS_FEATURE
}

llvm::Expected<std::vector<Need>> readNeeds(llvm::ArrayRef<uint32_t> spirv) {
  constexpr size_t headerWords = 5;
  if (spirv.size() < headerWords || spirv[0] != spv::MagicNumber)
    return makeFailure("its code is not SPIR-V");
  std::vector<Need> needs;
  for (spirv = spirv.drop_front(headerWords); !spirv.empty();) {
    uint32_t words = spirv[0] >> spv::WordCountShift, opcode = spirv[0] & spv::OpCodeMask;
    if (words == 0 || words > spirv.size())
      return makeFailure("its SPIR-V is damaged");
    // Every device has Shader, and the other is answered by the execution modes that use it.
    if (opcode == spv::OpCapability && words == 2 && spirv[1] != spv::CapabilityShader &&
        spirv[1] != spv::CapabilityMatrix && spirv[1] != spv::CapabilitySignedZeroInfNanPreserve)
      needs.push_back({spv::OpCapability, spirv[1]});
    if (opcode == spv::OpExecutionMode && words == 4 &&
        spirv[2] == spv::ExecutionModeSignedZeroInfNanPreserve)
      needs.push_back({spv::OpExecutionMode, spirv[2], spirv[3]});
    spirv = spirv.drop_front(words);
  }
  return needs;
}

void queryFeatures(const Instance &vk, VkPhysicalDevice device, Abilities &abilities) {
  VkPhysicalDeviceVulkan12Features features12{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan11Features features11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                              &features12};
  VkPhysicalDeviceFeatures2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features11};
  vk.vkGetPhysicalDeviceFeatures2(device, &all);
  const VkPhysicalDeviceFeatures &features = all.features;
#define PASSLENS_KEEP(group, name, capability) abilities.group.name = (group).name;
  PASSLENS_FOR_EACH_FEATURE(PASSLENS_KEEP)
#undef PASSLENS_KEEP
  abilities.features12.uniformBufferStandardLayout = features12.uniformBufferStandardLayout;
  abilities.features11.sType = features11.sType;
  abilities.features12.sType = features12.sType;
}

void queryProperties(const Instance &vk, VkPhysicalDevice device, Abilities &abilities) {
  VkPhysicalDeviceVulkan13Properties properties13{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES,
      .maxBufferSize = UINT64_MAX};
  abilities.properties12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES;
  if (abilities.properties.apiVersion >= VK_API_VERSION_1_3)
    abilities.properties12.pNext = &properties13;
  abilities.properties11 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
                            &abilities.properties12};
  VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                  &abilities.properties11};
  vk.vkGetPhysicalDeviceProperties2(device, &all);
  abilities.properties11.pNext = abilities.properties12.pNext = nullptr;
  abilities.maxBufferBytes =
      std::min(abilities.properties11.maxMemoryAllocationSize, properties13.maxBufferSize);
  vk.vkGetPhysicalDeviceMemoryProperties(device, &abilities.memory);
}

void queryQueues(const Instance &vk, VkPhysicalDevice device, Abilities &abilities) {
  uint32_t count = 0;
  vk.vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vk.vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
  auto family = llvm::find_if(families, [](const VkQueueFamilyProperties &family) {
    return family.queueFlags & VK_QUEUE_COMPUTE_BIT;
  });
  if (family == families.end())
    return;
  abilities.computeFamily = family - families.begin();
  abilities.timestampBits = family->timestampValidBits;
}

} // namespace

Abilities Abilities::query(const Instance &vk, VkPhysicalDevice device) {
  Abilities abilities;
  vk.vkGetPhysicalDeviceProperties(device, &abilities.properties);
  if (abilities.properties.apiVersion >= VK_API_VERSION_1_2) {
    queryFeatures(vk, device, abilities);
    queryProperties(vk, device, abilities);
    queryQueues(vk, device, abilities);
  }
  return abilities;
}

std::string Abilities::obstacle() const {
  if (properties.apiVersion < VK_API_VERSION_1_2)
    return llvm::formatv("it has Vulkan {0}.{1}, and 1.2 is needed",
                         VK_API_VERSION_MAJOR(properties.apiVersion),
                         VK_API_VERSION_MINOR(properties.apiVersion));
  if (!computeFamily)
    return "it has no compute queue";
  if (!features12.bufferDeviceAddress)
    return "it lacks bufferDeviceAddress";
  if (!features.shaderInt64)
    return "it lacks shaderInt64";
  // Every device has the 16 KiB of workgroup memory that a kernel may use, but not the threads.
  uint32_t threads = std::min(properties.limits.maxComputeWorkGroupSize[0],
                              properties.limits.maxComputeWorkGroupInvocations);
  if (threads < gpuWorkgroupSize)
    return llvm::formatv("its workgroups have at most {0} threads, and {1} are needed", threads,
                         gpuWorkgroupSize);
  return "";
}

llvm::Error Abilities::admit(llvm::ArrayRef<uint32_t> spirv) const {
  llvm::Expected<std::vector<Need>> needs = readNeeds(spirv);
  if (!needs)
    return needs.takeError();
  std::vector<Offer> offered = offers(*this);
  std::vector<std::string> lacking, present;
  for (const Need &need : *needs) {
    auto offer = llvm::find_if(offered, [&](const Offer &offer) { return offer.need == need; });
    if (offer == offered.end())
      lacking.push_back("SPIR-V capability " + std::to_string(need.value));
    else if (!offer->present)
      lacking.emplace_back(offer->name);
  }
  if (lacking.empty())
    return llvm::Error::success();
  for (const Offer &offer : offered)
    if (offer.present)
      present.emplace_back(offer.name);
  return makeFailure("the device lacks {0}; it has {1}", llvm::join(lacking, ", "),
                     llvm::join(present, ", "));
}

} // namespace passlens::runtime::vulkan
