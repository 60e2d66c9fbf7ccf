#include "core/runtime/devices/CpuDevice.h"

#include "core/runtime/Abi.h"
#include "core/runtime/devices/ThreadPool.h"
#include "core/support/Errors.h"

#include "llvm/Support/Threading.h"
#include "llvm/TargetParser/Host.h"

#include <csetjmp>
#include <cstring>
#include <sys/mman.h>

namespace passlens::runtime {

namespace {

/// More groups than threads even out cores that are slow or busy.
constexpr int64_t groupsPerThread = 4;
/// A smaller copy or fill is over before a second thread could help.
constexpr size_t bytesPerGroup = size_t(256) << 10;
constexpr size_t hugePageBytes = size_t(2) << 20;

struct CpuBuffer : Buffer {
  CpuBuffer(Device &device, size_t size, uint8_t *data, void *allocation)
      : Buffer(device, size, /*isConstant=*/!allocation), data(data), allocation(allocation) {}
  ~CpuBuffer() override { std::free(allocation); }

  uint8_t *data;
  void *allocation;
};

uint8_t *bytesOf(const BufferRange &range) {
  return static_cast<CpuBuffer &>(range.buffer).data + range.offset;
}

template <typename Word>
void fillWith(uint8_t *target, size_t length, const uint8_t *pattern) {
  Word word;
  std::memcpy(&word, pattern, sizeof word);
  for (size_t offset = 0; offset < length; offset += sizeof word)
    std::memcpy(target + offset, &word, sizeof word);
}

/// Gives an event, if there is one, the span of a scope.
struct Timed {
  explicit Timed(TimelineEvent *event) : event(event) {
    if (event)
      event->start = Timeline::now();
  }
  ~Timed() {
    if (event)
      event->seconds = Timeline::now() - event->start;
  }

  TimelineEvent *event;
};

/// A kernel holds nothing that needs destroying, so a failed guard simply jumps out of it.
thread_local std::jmp_buf kernelExit;
thread_local const char *kernelFailure;

class CpuDevice : public Device {
public:
  explicit CpuDevice(unsigned threads)
      : pool(threads ? threads : llvm::hardware_concurrency().compute_thread_count()) {}

  DeviceInfo info() const override {
    llvm::StringRef model = llvm::sys::getHostCPUName();
    return {"cpu", llvm::formatv("{0}, {1} thread{2}", model, pool.threadCount,
                                 pool.threadCount == 1 ? "" : "s")};
  }

  bool loads(llvm::StringRef format) const override { return format == "shared-object"; }

  llvm::Expected<BufferRef> allocate(size_t size) override {
    // glibc cannot give a freed aligned_alloc() block to the next such request, so align it here.
    void *allocation = std::malloc(size + bufferAlignment);
    if (!allocation)
      return makeFailure("there is not enough memory for a buffer of {0} bytes", size);
    uintptr_t start = llvm::alignAddr(allocation, llvm::Align(bufferAlignment));
    // Touching new memory page by page can cost more than the kernel that fills it.
    uintptr_t firstHugePage = llvm::alignTo(start, hugePageBytes);
    if (firstHugePage + hugePageBytes <= start + size)
      madvise(reinterpret_cast<void *>(firstHugePage),
              llvm::alignDown(start + size, hugePageBytes) - firstHugePage, MADV_HUGEPAGE);
    return new CpuBuffer(*this, size, reinterpret_cast<uint8_t *>(start), allocation);
  }

  llvm::Expected<BufferRef> constant(llvm::ArrayRef<uint8_t> data) override {
    return new CpuBuffer(*this, data.size(), const_cast<uint8_t *>(data.data()), nullptr);
  }

  llvm::Error fill(BufferRange target, llvm::ArrayRef<uint8_t> pattern) override {
    Timed timed(timeline.add("fill", "", target.length));
    inPieces(target.length, [&](size_t offset, size_t length) {
      uint8_t *piece = bytesOf(target) + offset;
      if (llvm::all_equal(pattern))
        std::memset(piece, pattern[0], length);
      else if (pattern.size() == 2)
        fillWith<uint16_t>(piece, length, pattern.data());
      else
        fillWith<uint32_t>(piece, length, pattern.data());
    });
    return llvm::Error::success();
  }

  llvm::Error copy(BufferRange source, BufferRange target) override {
    Timed timed(timeline.add("copy", "", target.length));
    auto move = [&](size_t offset, size_t length) {
      std::memmove(bytesOf(target) + offset, bytesOf(source) + offset, length);
    };
    if (&source.buffer == &target.buffer)
      move(0, source.length);
    else
      inPieces(source.length, move);
    return llvm::Error::success();
  }

  llvm::Error dispatch(const Dispatch &dispatch) override {
    Timed timed(timeline.add("dispatch", dispatch.name, 0));
    llvm::SmallVector<void *, 8> bindings;
    for (Buffer *buffer : dispatch.bindings)
      bindings.push_back(bytesOf({*buffer}));
    auto kernel = reinterpret_cast<Kernel>(const_cast<void *>(dispatch.kernel));
    int64_t groupCount = groupsFor(dispatch.workgroups);
    std::atomic<const char *> failure = nullptr;
    pool.run(groupCount, [&](int64_t group) {
      if (setjmp(kernelExit) == 0)
        kernel(bindings.data(), dispatch.scalars.data(), group, groupCount);
      else
        failure = kernelFailure;
    });
    return failure ? makeFailure("{0}", failure.load()) : llvm::Error::success();
  }

  llvm::Expected<uint8_t *> map(BufferRange range) override { return bytesOf(range); }

  llvm::Error read(BufferRange source, uint8_t *target) override {
    std::copy_n(bytesOf(source), source.length, target);
    return llvm::Error::success();
  }

  llvm::Error write(const uint8_t *source, BufferRange target) override {
    std::copy_n(source, target.length, bytesOf(target));
    return llvm::Error::success();
  }

  llvm::Error finish() override { return llvm::Error::success(); }

private:
  int64_t groupsFor(int64_t most) const {
    return pool.threadCount == 1 ? 1 : std::min(most, groupsPerThread * pool.threadCount);
  }

  void inPieces(size_t length, llvm::function_ref<void(size_t offset, size_t length)> visit) {
    if (length == 0)
      return;
    int64_t count = groupsFor(std::max<size_t>(length / bytesPerGroup, 1));
    size_t piece = llvm::alignDown(length / count, bufferAlignment);
    pool.run(count, [&](int64_t index) {
      visit(index * piece, index + 1 == count ? length - index * piece : piece);
    });
  }

  ThreadPool pool;
};

} // namespace

void passlensKernelFailed(const char *message) {
  kernelFailure = message;
  std::longjmp(kernelExit, 1);
}

std::unique_ptr<Device> createCpuDevice(unsigned threads) {
  return std::make_unique<CpuDevice>(threads);
}

} // namespace passlens::runtime
