// The little that differs between Vulkan and CUDA. Everything else in this folder is shared.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace passlens::runtime::gpu {

using Address = uint64_t;

/// The host records one batch while the device runs the others.
inline constexpr unsigned batchCount = 3;
inline constexpr unsigned launchesPerBatch = 128;
inline constexpr unsigned stampsPerBatch = 2 * launchesPerBatch;
inline constexpr uint64_t stagingPerBatch = 4 << 20;

/// A device's memory and one queue of commands. Each command sees all that earlier ones wrote.
class Queue {
public:
  virtual ~Queue() = default;

  /// The address is a multiple of 4. No pending command may use a block that is released.
  virtual llvm::Expected<Address> allocate(uint64_t bytes) = 0;
  virtual void release(Address block) = 0;

  /// `batchCount * stagingPerBatch` bytes that both the host and the device reach.
  virtual std::byte *staging() = 0;

  /// Gives the number by which to launch the code.
  virtual llvm::Expected<unsigned> load(llvm::StringRef code) = 0;
  virtual uint32_t maxWorkgroups() const = 0;

  /// Commands go between begin() and submit(), which reports their errors. A batch is begun again
  /// only after wait(). No size is 0.
  virtual llvm::Error begin(unsigned batch) = 0;
  virtual void upload(uint64_t stagingOffset, Address target, uint64_t bytes) = 0;
  virtual void download(Address source, uint64_t stagingOffset, uint64_t bytes) = 0;
  /// The ranges do not overlap.
  virtual void copy(Address source, Address target, uint64_t bytes) = 0;
  /// The address and the size are multiples of 4.
  virtual void fill(Address target, uint64_t bytes, uint32_t word) = 0;
  virtual void launch(unsigned kernel, uint32_t workgroups, llvm::ArrayRef<uint64_t> slots) = 0;
  /// Notes the time at which all earlier commands have ended.
  virtual void stamp() = 0;
  virtual llvm::Error submit() = 0;
  virtual llvm::Error wait(unsigned batch) = 0;

  /// The stamps of a batch that has ended, in seconds on the device's own clock. Batches are asked
  /// about in the order in which they ran.
  virtual llvm::Expected<std::vector<double>> stamps(unsigned batch) = 0;
};

/// A physical device that is not open yet.
struct Adapter {
  std::string name;
  bool software = false;
  /// Why it cannot run our programs. Empty if it can.
  std::string obstacle;
  std::function<llvm::Expected<std::unique_ptr<Queue>>()> open;
};

} // namespace passlens::runtime::gpu
