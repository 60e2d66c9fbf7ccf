#include "core/runtime/gpu/GpuDevice.h"

#include "core/runtime/gpu/GpuBuffer.h"
#include "core/support/Errors.h"

#include "llvm/ADT/DenseMap.h"

#include <unordered_map>

namespace passlens::runtime::gpu {
namespace {

Address use(Buffer &buffer) { return static_cast<GpuBuffer &>(buffer).use(); }
Address use(const BufferRange &range) { return use(range.buffer) + range.offset; }

class GpuDevice final : public Device {
public:
  GpuDevice(const char *kind, const char *format, Adapter adapter)
      : kind(kind), format(format), adapter(std::move(adapter)) {}

  DeviceInfo info() const override { return {kind, adapter.name, adapter.software}; }
  bool loads(llvm::StringRef wanted) const override { return wanted == format; }

  llvm::Error open() override {
    return gpu ? llvm::Error::success() : named(OpenGpu::open(adapter, timeline).moveInto(gpu));
  }

  llvm::Expected<BufferRef> allocate(size_t size) override { return makeBuffer(size, nullptr); }

  llvm::Expected<BufferRef> constant(llvm::ArrayRef<uint8_t> data) override {
    BufferRef &buffer = constants[{data.data(), data.size()}];
    if (!buffer) {
      if (llvm::Error error = makeBuffer(data.size(), data.data()).moveInto(buffer))
        return error;
      gpu->commands.upload(data, use(*buffer));
    }
    return buffer;
  }

  llvm::Error fill(BufferRange target, llvm::ArrayRef<uint8_t> pattern) override {
    gpu->commands.fill(use(target), target.length, pattern);
    return llvm::Error::success();
  }

  llvm::Error copy(BufferRange source, BufferRange target) override {
    Address from = use(source), to = use(target);
    if (std::max(from, to) - std::min(from, to) >= source.length) {
      gpu->commands.copy(from, to, source.length);
      return llvm::Error::success();
    }
    return withScratch(source.length, [&](Address scratch) {
      gpu->commands.copy(from, scratch, source.length);
      gpu->commands.copy(scratch, to, source.length);
    });
  }

  llvm::Error dispatch(const Dispatch &dispatch) override {
    llvm::Expected<const LoadedKernel &> kernel = load(dispatch);
    if (!kernel)
      return kernel.takeError();
    llvm::SmallVector<uint64_t, 32> slots(FirstBindingSlot);
    uint64_t largest = 0;
    for (Buffer *buffer : dispatch.bindings) {
      slots.push_back(use(*buffer));
      largest = std::max(largest, buffer->size);
    }
    llvm::append_range(slots, dispatch.scalars);
    if (slots.size() > maxGpuSlots)
      return makeFailure("dispatch {0} has {1} arguments, and a GPU kernel takes at most {2}",
                         dispatch.name, slots.size() - FirstBindingSlot,
                         maxGpuSlots - FirstBindingSlot);
    slots[ConstantsSlot] = kernel->constants;
    uint64_t share = slots[ScratchShareSlot] = llvm::alignTo(largest, 64);
    // For dynamic shapes the compiler can only guess, but a group that has work has a byte of it.
    auto workgroups = std::clamp<uint64_t>(std::min<uint64_t>(dispatch.workgroups, largest), 1,
                                           gpu->queue->maxWorkgroups());
    const GpuKernelHeader &header = kernel->image.header;
    return withScratch(header.scratchBytes + header.scratchShares * share, [&](Address scratch) {
      slots[ScratchSlot] = scratch;
      gpu->commands.launch(dispatch.name, kernel->number, kernel->image, workgroups, slots);
    });
  }

  llvm::Expected<uint8_t *> map(BufferRange range) override {
    return static_cast<GpuBuffer &>(range.buffer).map(range.offset, range.length);
  }

  llvm::Error read(BufferRange source, uint8_t *target) override {
    gpu->commands.download(use(source), {target, source.length});
    return finish();
  }

  llvm::Error write(const uint8_t *source, BufferRange target) override {
    gpu->commands.upload({source, target.length}, use(target));
    return llvm::Error::success();
  }

  void flush() override {
    if (gpu)
      gpu->commands.submit();
  }

  llvm::Error finish() override { return gpu ? gpu->commands.finish() : llvm::Error::success(); }

private:
  struct LoadedKernel {
    KernelImage image;
    unsigned number;
    Address constants = 0;
  };

  llvm::Error named(llvm::Error error) const {
    if (!error)
      return error;
    return makeFailure("on {0}: {1}", info().str(), llvm::toString(std::move(error)));
  }

  llvm::Expected<BufferRef> makeBuffer(size_t size, const uint8_t *constantData) {
    if (llvm::Error error = open())
      return error;
    llvm::Expected<Address> address = gpu->allocate(size);
    if (!address)
      return named(address.takeError());
    return new GpuBuffer(*this, *gpu, *address, size, constantData);
  }

  /// Lends memory to the commands that `record` gives.
  llvm::Error withScratch(uint64_t bytes, llvm::function_ref<void(Address)> record) {
    Address scratch = 0;
    if (bytes)
      if (llvm::Error error = named(gpu->allocate(bytes).moveInto(scratch)))
        return error;
    record(scratch);
    if (bytes)
      gpu->release(scratch, bytes);
    return llvm::Error::success();
  }

  llvm::Expected<const LoadedKernel &> load(const Dispatch &dispatch) {
    if (auto known = kernels.find(dispatch.kernel); known != kernels.end())
      return known->second;
    if (llvm::Error error = open())
      return error;
    LoadedKernel kernel{KernelImage(dispatch.kernel)};
    if (llvm::Error error = gpu->queue->load(kernel.image.code).moveInto(kernel.number))
      return makeFailure("dispatch {0} cannot run on {1}: {2}", dispatch.name, info().str(),
                         llvm::toString(std::move(error)));
    if (!kernel.image.constants.empty()) {
      llvm::Expected<BufferRef> buffer = constant(kernel.image.constants);
      if (!buffer)
        return buffer.takeError();
      kernel.constants = use(**buffer);
    }
    return kernels.emplace(dispatch.kernel, kernel).first->second;
  }

  const char *kind, *format;
  Adapter adapter;
  std::unique_ptr<OpenGpu> gpu;
  llvm::DenseMap<std::pair<const uint8_t *, size_t>, BufferRef> constants;
  std::unordered_map<const void *, LoadedKernel> kernels;
};

} // namespace

Driver makeDriver(const char *id, const char *format,
                  std::function<llvm::Expected<std::vector<Adapter>>()> findAdapters) {
  return {id, [=, findAdapters = std::move(findAdapters)] {
            FoundDevices found;
            std::vector<Adapter> adapters;
            if (llvm::Error error = findAdapters().moveInto(adapters))
              found.obstacles.push_back(llvm::toString(std::move(error)));
            for (Adapter &adapter : adapters) {
              if (adapter.obstacle.empty())
                found.devices.push_back(
                    std::make_unique<GpuDevice>(id, format, std::move(adapter)));
              else
                found.obstacles.push_back(adapter.name + " cannot be used, as " + adapter.obstacle);
            }
            return found;
          }};
}

} // namespace passlens::runtime::gpu
