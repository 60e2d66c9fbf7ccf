// What a back end supplies. To add one, implement these two classes and list it in Devices.cpp.
#pragma once

#include "core/runtime/RunReport.h"
#include "core/runtime/devices/Timeline.h"

#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace passlens::runtime {

class Device;

/// A block of one device's memory. Only the thread that runs the program may hold references.
class Buffer : public llvm::RefCountedBase<Buffer> {
public:
  /// A constant buffer's bytes belong to the program, and are never written.
  Buffer(Device &device, size_t size, bool isConstant);
  virtual ~Buffer();

  /// The most that all buffers but the constant ones have held at one time.
  static uint64_t peakBytes();
  /// What they hold now.
  static uint64_t heldBytes();

  Device &device;
  const size_t size;
  const bool isConstant;
};

using BufferRef = llvm::IntrusiveRefCntPtr<Buffer>;

/// Bytes that lie within their buffer.
struct BufferRange {
  Buffer &buffer;
  size_t offset = 0;
  size_t length = 0;
};

struct Dispatch {
  /// The export's name.
  const char *name;
  /// Where the program keeps the kernel, in the form that this device's format gives it.
  const void *kernel;
  /// The most groups that are worth using.
  int64_t workgroups;
  /// Each in the low bytes of its slot.
  llvm::ArrayRef<uint64_t> scalars;
  llvm::ArrayRef<Buffer *> bindings;
};

/// Every buffer that a device is given is its own. Work takes effect in the order of the calls, but
/// may still be under way when a call returns: read(), finish() and at times map() wait for it, and
/// report its failures.
class Device {
public:
  virtual ~Device() = default;

  virtual DeviceInfo info() const = 0;
  /// Whether it runs executables of this `#hal.executable.target` format.
  virtual bool loads(llvm::StringRef format) const = 0;
  /// Does the slow part of starting, which the first use would do otherwise.
  virtual llvm::Error open() { return llvm::Error::success(); }

  virtual llvm::Expected<BufferRef> allocate(size_t size) = 0;
  /// `data` outlives the device, so it may be used where it lies, or uploaded only once.
  virtual llvm::Expected<BufferRef> constant(llvm::ArrayRef<uint8_t> data) = 0;
  /// Repeats a pattern of 1, 2 or 4 bytes, whose size divides the range's length.
  virtual llvm::Error fill(BufferRange target, llvm::ArrayRef<uint8_t> pattern) = 0;
  /// The ranges have one length, and may overlap.
  virtual llvm::Error copy(BufferRange source, BufferRange target) = 0;
  virtual llvm::Error dispatch(const Dispatch &dispatch) = 0;
  /// The next work on the buffer sees what the host has written to these bytes. After that work
  /// they stay readable, as they were, but must be mapped again to be current or to be written.
  virtual llvm::Expected<uint8_t *> map(BufferRange range) = 0;
  /// These copy to and from the host's memory, and are done with it when they return.
  virtual llvm::Error read(BufferRange source, uint8_t *target) = 0;
  virtual llvm::Error write(const uint8_t *source, BufferRange target) = 0;
  /// Starts the work that the device has held back, without waiting for it.
  virtual void flush() {}
  virtual llvm::Error finish() = 0;

  /// A new buffer that holds `bytes`.
  llvm::Expected<BufferRef> upload(llvm::ArrayRef<uint8_t> bytes);

  /// Complete after finish().
  Timeline timeline;
};

} // namespace passlens::runtime
