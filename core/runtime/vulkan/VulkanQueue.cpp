#include "core/runtime/vulkan/VulkanQueue.h"

#include "core/runtime/GpuKernel.h"
#include "core/support/Errors.h"

#include "llvm/Support/MathExtras.h"

#include <array>
#include <cstring>
#include <map>

namespace passlens::runtime::vulkan {
namespace {

using gpu::Address;

/// A multiple of any minUniformBufferOffsetAlignment, and below any maxUniformBufferRange.
constexpr uint32_t argumentBytes = maxGpuSlots * sizeof(uint64_t);

constexpr VkBufferUsageFlags transferUsage =
    VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
constexpr VkPipelineStageFlags workStages =
    VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
constexpr VkAccessFlags writes = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
constexpr VkAccessFlags reads = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT;

class VulkanQueue final : public gpu::Queue {
public:
  explicit VulkanQueue(std::unique_ptr<LogicalDevice> opened)
      : device(std::move(opened)), vk(*device->vk) {
    vk.vkGetDeviceQueue(device->handle, *device->abilities.computeFamily, 0, &queue);
  }

  ~VulkanQueue() override {
    vk.vkDeviceWaitIdle(device->handle);
    for (const auto &[address, block] : blocks)
      device->release(block);
  }

  llvm::Error setUp() {
    if (llvm::Error error = share(stagingBuffer, gpu::batchCount * gpu::stagingPerBatch,
                                  transferUsage, VK_MEMORY_PROPERTY_HOST_CACHED_BIT))
      return error;
    if (llvm::Error error =
            share(arguments, gpu::batchCount * gpu::launchesPerBatch * argumentBytes,
                  VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT))
      return error;
    if (llvm::Error error = setUpArguments())
      return error;
    return setUpBatches();
  }

  llvm::Expected<Address> allocate(uint64_t bytes) override {
    llvm::Expected<Allocation> block =
        device->allocate(bytes,
                         transferUsage | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                             VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
                         VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    if (!block)
      return block.takeError();
    VkBufferDeviceAddressInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                   .buffer = block->buffer};
    Address address = vk.vkGetBufferDeviceAddress(device->handle, &info);
    blocks[address] = *block;
    return address;
  }

  void release(Address block) override { device->release(blocks.extract(block).mapped()); }

  std::byte *staging() override { return static_cast<std::byte *>(stagingBuffer.mapped); }

  llvm::Expected<unsigned> load(llvm::StringRef code) override {
    std::vector<uint32_t> words(code.size() / sizeof(uint32_t));
    std::memcpy(words.data(), code.data(), words.size() * sizeof(uint32_t));
    if (llvm::Error error = device->abilities.admit(words))
      return error;
    VkShaderModuleCreateInfo source{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                    .codeSize = words.size() * sizeof(uint32_t),
                                    .pCode = words.data()};
    VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .pName = gpuEntryPoint},
        .layout = layout};
    if (llvm::Error error =
            check(vk.vkCreateShaderModule(device->handle, &source, nullptr, &info.stage.module),
                  "read the SPIR-V"))
      return error;
    VkPipeline pipeline = VK_NULL_HANDLE;
    VkResult result =
        vk.vkCreateComputePipelines(device->handle, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
    vk.vkDestroyShaderModule(device->handle, info.stage.module, nullptr);
    if (llvm::Error error = check(result, "compile the SPIR-V"))
      return error;
    device->atClose([pipeline, &device = *device] {
      device.vk->vkDestroyPipeline(device.handle, pipeline, nullptr);
    });
    pipelines.push_back(pipeline);
    return pipelines.size() - 1;
  }

  uint32_t maxWorkgroups() const override {
    return device->abilities.properties.limits.maxComputeWorkGroupCount[0];
  }

  llvm::Error begin(unsigned batch) override {
    current = &batches[batch];
    current->stampCount = 0;
    nextArguments = batch * gpu::launchesPerBatch * argumentBytes;
    VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                  .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return check(vk.vkBeginCommandBuffer(current->commands, &info), "record commands");
  }

  void upload(uint64_t stagingOffset, Address target, uint64_t bytes) override {
    copyBetween({stagingBuffer.buffer, stagingOffset}, locate(target), bytes);
  }

  void download(Address source, uint64_t stagingOffset, uint64_t bytes) override {
    copyBetween(locate(source), {stagingBuffer.buffer, stagingOffset}, bytes);
  }

  void copy(Address source, Address target, uint64_t bytes) override {
    copyBetween(locate(source), locate(target), bytes);
  }

  void fill(Address target, uint64_t bytes, uint32_t word) override {
    Place place = locate(target);
    vk.vkCmdFillBuffer(current->commands, place.buffer, place.offset, bytes, word);
    barrier(workStages, reads | writes);
  }

  void launch(unsigned kernel, uint32_t workgroups, llvm::ArrayRef<uint64_t> slots) override {
    std::memcpy(static_cast<std::byte *>(arguments.mapped) + nextArguments, slots.data(),
                slots.size() * sizeof(uint64_t));
    vk.vkCmdBindPipeline(current->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines[kernel]);
    vk.vkCmdBindDescriptorSets(current->commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1,
                               &argumentSet, 1, &nextArguments);
    vk.vkCmdDispatch(current->commands, workgroups, 1, 1);
    nextArguments += argumentBytes;
    barrier(workStages, reads | writes);
  }

  void stamp() override {
    if (current->stampCount == 0)
      vk.vkCmdResetQueryPool(current->commands, current->stamps, 0, gpu::stampsPerBatch);
    if (device->abilities.timestampBits)
      vk.vkCmdWriteTimestamp(current->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                             current->stamps, current->stampCount);
    ++current->stampCount;
  }

  llvm::Error submit() override {
    // A fence alone does not make the device's writes visible to the host.
    barrier(VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT);
    VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                      .commandBufferCount = 1,
                      .pCommandBuffers = &current->commands};
    VkResult result = vk.vkEndCommandBuffer(current->commands);
    if (result == VK_SUCCESS)
      result = vk.vkQueueSubmit(queue, 1, &info, current->done);
    return check(result, "submit commands");
  }

  llvm::Error wait(unsigned batch) override {
    VkFence *done = &batches[batch].done;
    VkResult result = vk.vkWaitForFences(device->handle, 1, done, VK_TRUE, UINT64_MAX);
    if (result == VK_SUCCESS)
      result = vk.vkResetFences(device->handle, 1, done);
    return check(result, "run commands");
  }

  llvm::Expected<std::vector<double>> stamps(unsigned batch) override {
    if (!device->abilities.timestampBits)
      return makeFailure("the device has no clock to time its work with");
    std::vector<uint64_t> readings(batches[batch].stampCount);
    if (llvm::Error error =
            check(vk.vkGetQueryPoolResults(device->handle, batches[batch].stamps, 0,
                                           readings.size(), readings.size() * sizeof(uint64_t),
                                           readings.data(), sizeof(uint64_t),
                                           VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                  "read the device's clock"))
      return error;
    std::vector<double> seconds;
    for (uint64_t reading : readings) {
      // A clock may have as few as 36 bits, and wraps around.
      ticks += (reading - lastReading.value_or(reading)) &
               llvm::maxUIntN(device->abilities.timestampBits);
      lastReading = reading;
      seconds.push_back(1e-9 * ticks * device->abilities.properties.limits.timestampPeriod);
    }
    return seconds;
  }

private:
  struct Batch {
    VkCommandBuffer commands = VK_NULL_HANDLE;
    VkFence done = VK_NULL_HANDLE;
    VkQueryPool stamps = VK_NULL_HANDLE;
    uint32_t stampCount = 0;
  };

  struct Place {
    VkBuffer buffer;
    uint64_t offset;
  };

  /// Makes a buffer that the host can read and write. Every device has coherent memory for one.
  llvm::Error share(Allocation &allocation, uint64_t bytes, VkBufferUsageFlags usage,
                    VkMemoryPropertyFlags preferred) {
    if (llvm::Error error = device
                                ->allocate(bytes, usage,
                                           VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                               VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                                           preferred)
                                .moveInto(allocation))
      return error;
    device->atClose([allocation, &device = *device] { device.release(allocation); });
    return llvm::Error::success();
  }

  /// One descriptor serves all launches: each picks its arguments with a dynamic offset.
  llvm::Error setUpArguments() {
    constexpr VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    VkDescriptorSetLayoutBinding binding{0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT};
    VkDescriptorSetLayout setLayout = VK_NULL_HANDLE;
    if (llvm::Error error =
            device->make(vk.vkCreateDescriptorSetLayout, vk.vkDestroyDescriptorSetLayout,
                         VkDescriptorSetLayoutCreateInfo{
                             .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                             .bindingCount = 1,
                             .pBindings = &binding},
                         setLayout))
      return error;
    if (llvm::Error error = device->make(
            vk.vkCreatePipelineLayout, vk.vkDestroyPipelineLayout,
            VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = 1,
                                       .pSetLayouts = &setLayout},
            layout))
      return error;

    VkDescriptorPoolSize size{type, 1};
    VkDescriptorSetAllocateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                    .descriptorSetCount = 1,
                                    .pSetLayouts = &setLayout};
    if (llvm::Error error = device->make(
            vk.vkCreateDescriptorPool, vk.vkDestroyDescriptorPool,
            VkDescriptorPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = 1,
                                       .poolSizeCount = 1,
                                       .pPoolSizes = &size},
            set.descriptorPool))
      return error;
    if (llvm::Error error = check(vk.vkAllocateDescriptorSets(device->handle, &set, &argumentSet),
                                  "allocate a descriptor"))
      return error;
    VkDescriptorBufferInfo range{arguments.buffer, 0, argumentBytes};
    VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                               .dstSet = argumentSet,
                               .descriptorCount = 1,
                               .descriptorType = type,
                               .pBufferInfo = &range};
    vk.vkUpdateDescriptorSets(device->handle, 1, &write, 0, nullptr);
    return llvm::Error::success();
  }

  llvm::Error setUpBatches() {
    VkCommandBufferAllocateInfo commands{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                         .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                         .commandBufferCount = 1};
    VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                 .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT |
                                          VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                 .queueFamilyIndex = *device->abilities.computeFamily};
    VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkQueryPoolCreateInfo queries{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                  .queryCount = gpu::stampsPerBatch};
    if (llvm::Error error = device->make(vk.vkCreateCommandPool, vk.vkDestroyCommandPool, pool,
                                         commands.commandPool))
      return error;
    for (Batch &batch : batches) {
      if (llvm::Error error =
              check(vk.vkAllocateCommandBuffers(device->handle, &commands, &batch.commands),
                    "allocate a command buffer"))
        return error;
      if (llvm::Error error = device->make(vk.vkCreateFence, vk.vkDestroyFence, fence, batch.done))
        return error;
      if (llvm::Error error =
              device->make(vk.vkCreateQueryPool, vk.vkDestroyQueryPool, queries, batch.stamps))
        return error;
    }
    return llvm::Error::success();
  }

  Place locate(Address address) const {
    const auto &[start, block] = *std::prev(blocks.upper_bound(address));
    return {block.buffer, address - start};
  }

  void copyBetween(Place source, Place target, uint64_t bytes) {
    VkBufferCopy region{source.offset, target.offset, bytes};
    vk.vkCmdCopyBuffer(current->commands, source.buffer, target.buffer, 1, &region);
    barrier(workStages, reads | writes);
  }

  /// Kernels reach memory by address, so a barrier covers all of it, and later batches too.
  void barrier(VkPipelineStageFlags stages, VkAccessFlags accesses) {
    VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, writes, accesses};
    vk.vkCmdPipelineBarrier(current->commands, workStages, stages, 0, 1, &memory, 0, nullptr, 0,
                            nullptr);
  }

  std::unique_ptr<LogicalDevice> device;
  const Instance &vk;
  VkQueue queue = VK_NULL_HANDLE;

  std::map<Address, Allocation> blocks;
  Allocation stagingBuffer, arguments;
  VkDescriptorSet argumentSet = VK_NULL_HANDLE;
  VkPipelineLayout layout = VK_NULL_HANDLE;
  std::vector<VkPipeline> pipelines;

  std::array<Batch, gpu::batchCount> batches;
  Batch *current = nullptr;
  uint32_t nextArguments = 0;

  std::optional<uint64_t> lastReading;
  uint64_t ticks = 0;
};

} // namespace

llvm::Expected<std::unique_ptr<gpu::Queue>> openQueue(std::unique_ptr<LogicalDevice> device) {
  auto queue = std::make_unique<VulkanQueue>(std::move(device));
  if (llvm::Error error = queue->setUp())
    return error;
  return queue;
}

} // namespace passlens::runtime::vulkan
