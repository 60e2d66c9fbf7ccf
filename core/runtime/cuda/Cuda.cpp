#include "core/runtime/cuda/Cuda.h"

#include "core/runtime/GpuKernel.h"
#include "core/runtime/cuda/DriverApi.h"
#include "core/runtime/gpu/DriverLibrary.h"

#include "llvm/ADT/SmallVector.h"

#include <array>
#include <set>
#include <utility>

namespace passlens::runtime::cuda {
namespace {

using gpu::Address;

/// `action` completes "CUDA could not".
llvm::Error check(const Driver &cu, Result result, const char *action) {
  if (result == success)
    return llvm::Error::success();
  const char *text = nullptr;
  cu.cuGetErrorString(result, &text);
  return makeFailure("CUDA could not {0}: {1} (error {2})", action, text ? text : "unknown cause",
                     result);
}

class CudaQueue final : public gpu::Queue {
public:
  CudaQueue(const Driver &driver, DeviceNumber device, Context context)
      : driver(driver), device(device), context(context) {}

  ~CudaQueue() override {
    if (stream) {
      cu().cuStreamSynchronize(stream);
      cu().cuStreamDestroy(stream);
    }
    for (Event event : events)
      cu().cuEventDestroy(event);
    for (Module module : modules)
      cu().cuModuleUnload(module);
    for (Address block : blocks)
      cu().cuMemFree(block);
    if (stagingMemory)
      cu().cuMemFreeHost(stagingMemory);
    driver.cuCtxSetCurrent(nullptr);
    driver.cuDevicePrimaryCtxRelease(device);
  }

  llvm::Error setUp() {
    note(cu().cuDeviceGetAttribute(&maxGridWidth, maxGridWidthAttribute, device));
    note(cu().cuStreamCreate(&stream, nonBlockingStream));
    note(cu().cuMemAllocHost(&stagingMemory, gpu::batchCount * gpu::stagingPerBatch));
    for (Batch &batch : batches)
      batch.done = makeEvent(untimedEvent);
    return takeError("set up the device");
  }

  llvm::Expected<Address> allocate(uint64_t bytes) override {
    DevicePointer block = 0;
    if (llvm::Error error = check(driver, cu().cuMemAlloc(&block, bytes), "allocate memory"))
      return error;
    blocks.insert(block);
    return block;
  }

  void release(Address block) override {
    blocks.erase(block);
    note(cu().cuMemFree(block));
  }

  std::byte *staging() override { return static_cast<std::byte *>(stagingMemory); }

  llvm::Expected<unsigned> load(llvm::StringRef code) override {
    std::array<char, 4096> log{};
    int options[] = {errorLogOption, errorLogSizeOption};
    void *values[] = {log.data(), reinterpret_cast<void *>(log.size() - 1)};
    Module module = nullptr;
    Result result =
        cu().cuModuleLoadDataEx(&module, code.data(), std::size(options), options, values);
    if (llvm::Error error = check(driver, result, "compile the PTX"))
      return makeFailure("{0}{1}{2}", llvm::toString(std::move(error)), log[0] ? "\n" : "",
                         log.data());
    modules.push_back(module);
    Function function = nullptr;
    if (llvm::Error error =
            check(driver, cu().cuModuleGetFunction(&function, module, gpuEntryPoint),
                  "find the entry point"))
      return error;
    functions.push_back(function);
    return functions.size() - 1;
  }

  uint32_t maxWorkgroups() const override { return maxGridWidth; }

  llvm::Error begin(unsigned batch) override {
    current = &batches[batch];
    current->stampCount = 0;
    return llvm::Error::success();
  }

  void upload(uint64_t stagingOffset, Address target, uint64_t bytes) override {
    note(cu().cuMemcpyHtoDAsync(target, staging() + stagingOffset, bytes, stream));
  }

  void download(Address source, uint64_t stagingOffset, uint64_t bytes) override {
    note(cu().cuMemcpyDtoHAsync(staging() + stagingOffset, source, bytes, stream));
  }

  void copy(Address source, Address target, uint64_t bytes) override {
    note(cu().cuMemcpyDtoDAsync(target, source, bytes, stream));
  }

  void fill(Address target, uint64_t bytes, uint32_t word) override {
    note(cu().cuMemsetD32Async(target, word, bytes / sizeof word, stream));
  }

  void launch(unsigned kernel, uint32_t workgroups, llvm::ArrayRef<uint64_t> slots) override {
    llvm::SmallVector<void *, 32> parameters;
    for (const uint64_t &slot : slots)
      parameters.push_back(const_cast<uint64_t *>(&slot));
    note(cu().cuLaunchKernel(functions[kernel], workgroups, 1, 1, gpuWorkgroupSize, 1, 1, 0, stream,
                             parameters.data(), nullptr));
  }

  void stamp() override {
    if (!origin) {
      origin = makeEvent();
      note(cu().cuEventRecord(origin, stream));
    }
    if (current->stampCount == current->stamps.size())
      current->stamps.push_back(makeEvent());
    note(cu().cuEventRecord(current->stamps[current->stampCount++], stream));
  }

  llvm::Error submit() override {
    note(cu().cuEventRecord(current->done, stream));
    return takeError("run commands");
  }

  llvm::Error wait(unsigned batch) override {
    return check(driver, cu().cuEventSynchronize(batches[batch].done), "run commands");
  }

  llvm::Expected<std::vector<double>> stamps(unsigned batch) override {
    // From each to the next: as a float, the time since the origin would blur short kernels.
    std::vector<double> seconds;
    double now = 0;
    Event previous = origin;
    for (Event event :
         llvm::ArrayRef(batches[batch].stamps).take_front(batches[batch].stampCount)) {
      float milliseconds = 0;
      note(cu().cuEventElapsedTime(&milliseconds, std::exchange(previous, event), event));
      seconds.push_back(now += milliseconds / 1e3);
    }
    if (llvm::Error error = takeError("read the device's clock"))
      return error;
    return seconds;
  }

private:
  struct Batch {
    Event done = nullptr;
    std::vector<Event> stamps;
    size_t stampCount = 0;
  };

  /// The driver, with our context current: another device or a custom call may have changed that.
  const Driver &cu() {
    note(driver.cuCtxSetCurrent(context));
    return driver;
  }

  void note(Result result) {
    if (firstFailure == success)
      firstFailure = result;
  }

  llvm::Error takeError(const char *action) {
    return check(driver, std::exchange(firstFailure, success), action);
  }

  Event makeEvent(unsigned flags = 0) {
    Event event = nullptr;
    note(cu().cuEventCreate(&event, flags));
    if (event)
      events.push_back(event);
    return event;
  }

  Driver driver;
  DeviceNumber device;
  Context context;
  Result firstFailure = success;

  int maxGridWidth = 0;
  Stream stream = nullptr;
  void *stagingMemory = nullptr;
  std::set<Address> blocks;
  std::vector<Module> modules;
  std::vector<Function> functions;
  std::vector<Event> events;
  Event origin = nullptr;

  std::array<Batch, gpu::batchCount> batches;
  Batch *current = nullptr;
};

llvm::Expected<std::unique_ptr<gpu::Queue>> openQueue(const Driver &cu, DeviceNumber device) {
  Context context = nullptr;
  if (llvm::Error error =
          check(cu, cu.cuDevicePrimaryCtxRetain(&context, device), "open the device"))
    return error;
  auto queue = std::make_unique<CudaQueue>(cu, device, context);
  if (llvm::Error error = queue->setUp())
    return error;
  return queue;
}

llvm::Expected<Driver> loadDriver(const char *name) {
  llvm::Expected<void *> library = gpu::openDriver(name);
  if (!library)
    return library.takeError();
  Driver cu;
  const char *missing = nullptr;
  auto find = [&]<typename Pointer>(Pointer &function, const char *symbol) {
    function = reinterpret_cast<Pointer>(dlsym(*library, symbol));
    if (!function)
      missing = symbol;
  };
#define PASSLENS_FIND(name, suffix, ...) find(cu.name, #name suffix);
  PASSLENS_FOR_EACH_CUDA_FUNCTION(PASSLENS_FIND)
#undef PASSLENS_FIND
  if (missing)
    return makeFailure("the driver is older than CUDA 11: {0} lacks {1}", name, missing);
  return cu;
}

} // namespace

llvm::Expected<std::vector<gpu::Adapter>> findAdapters(const char *library) {
  Driver cu;
  if (llvm::Error error = loadDriver(library).moveInto(cu))
    return error;
  if (llvm::Error error = check(cu, cu.cuInit(0), "start"))
    return error;
  int count = 0;
  Result result = cu.cuDeviceGetCount(&count);
  std::vector<gpu::Adapter> adapters;
  for (int ordinal = 0; result == success && ordinal < count; ++ordinal) {
    DeviceNumber device = 0;
    std::array<char, 256> name{};
    result = cu.cuDeviceGet(&device, ordinal);
    if (result == success)
      result = cu.cuDeviceGetName(name.data(), name.size() - 1, device);
    adapters.push_back({.name = name.data(), .open = [=] { return openQueue(cu, device); }});
  }
  if (llvm::Error error = check(cu, result, "list its devices"))
    return error;
  return adapters;
}

} // namespace passlens::runtime::cuda
