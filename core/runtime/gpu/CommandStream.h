#pragma once

#include "core/runtime/devices/Timeline.h"
#include "core/runtime/gpu/KernelImage.h"
#include "core/runtime/gpu/Queue.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <array>
#include <optional>

namespace passlens::runtime::gpu {

/// Takes commands of any size and alignment, and packs them into a queue's batches. A command
/// waits only if all batches are in use. What goes wrong is reported by the next finish().
class CommandStream {
public:
  /// One 32-bit word for each launch that can be under way.
  static constexpr uint64_t statusBytesPerBatch = launchesPerBatch * sizeof(uint32_t);
  static constexpr uint64_t statusBytes = batchCount * statusBytesPerBatch;

  CommandStream(Queue &queue, Address statusWords, Timeline &timeline)
      : queue(queue), statusWords(statusWords), timeline(timeline) {}

  /// Has read `bytes` when it returns.
  void upload(llvm::ArrayRef<uint8_t> bytes, Address target);
  /// `bytes` must last until the next drain() or finish(), and is complete only then.
  void download(Address source, llvm::MutableArrayRef<uint8_t> bytes);
  /// The ranges must not overlap.
  void copy(Address source, Address target, uint64_t bytes);
  /// The pattern has 1, 2 or 4 bytes.
  void fill(Address target, uint64_t bytes, llvm::ArrayRef<uint8_t> pattern);
  /// Sets the status slot. `image` must outlive the stream.
  void launch(const char *name, unsigned kernel, const KernelImage &image, uint32_t workgroups,
              llvm::MutableArrayRef<uint64_t> slots);

  /// Starts the commands so far.
  void submit();
  /// Waits for all commands.
  void drain();
  /// Also gives the first failure since the last call. One of the driver's is given every time.
  llvm::Error finish();

private:
  struct Readback {
    uint64_t stagingOffset;
    llvm::MutableArrayRef<uint8_t> target;
  };

  /// Where a stamp goes in the timeline.
  struct Stamp {
    size_t event;
    bool isEnd;
  };

  struct Batch {
    enum { Idle, Recording, Submitted } state = Idle;
    unsigned commandCount = 0;
    uint64_t stagedBytes = 0;
    bool statusIsZero = false;
    std::vector<const KernelImage *> launches;
    std::vector<Readback> readbacks;
    std::vector<Stamp> stamps;
  };

  /// Records one command of the timeline, unless the driver has failed.
  void record(const char *kind, const char *name, uint64_t bytes, llvm::function_ref<void()> body);
  /// Cuts a transfer into pieces, each with staging memory in the batch that is being recorded.
  void stage(uint64_t bytes,
             llvm::function_ref<void(uint64_t done, uint64_t stagingOffset, uint64_t piece)> visit);
  void recordUpload(llvm::ArrayRef<uint8_t> bytes, Address target);

  /// Counts one more command in the current batch, beginning that if need be. False on failure.
  bool makeRoom();
  void retire(unsigned index);
  void readStatus(unsigned index);
  void readStamps(unsigned index);
  void compareClocks();
  bool succeeded(llvm::Error error);

  Queue &queue;
  Address statusWords;
  Timeline &timeline;

  std::array<Batch, batchCount> batches;
  unsigned current = 0;
  /// The host's clock minus the device's.
  std::optional<double> clockOffset;
  std::optional<std::string> kernelFailure, driverFailure;
};

} // namespace passlens::runtime::gpu
