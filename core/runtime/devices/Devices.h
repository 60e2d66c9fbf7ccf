#pragma once

#include "core/runtime/devices/Device.h"

#include "llvm/ADT/MapVector.h"

#include <functional>
#include <memory>

namespace passlens::runtime {

/// Whether `pattern` covers all of `text`. `*` is any run of characters, and `?` is exactly one.
bool matchesGlob(llvm::StringRef pattern, llvm::StringRef text);

struct FoundDevices {
  std::vector<std::unique_ptr<Device>> devices;
  /// Why the driver, or one of its devices, cannot be used.
  std::vector<std::string> obstacles;
};

/// One back end.
struct Driver {
  /// What programs call its devices, as in `#hal.device.target<"local">`.
  std::string id;
  /// Finds them. This can take long, so it is called only if a program asks for one.
  std::function<FoundDevices()> open;
};

/// The CPU's driver, and then the others. `threads` is for the CPU; 0 means one for each core.
std::vector<Driver> builtinDrivers(unsigned threads);

/// The devices of this machine, numbered in the order of their drivers.
class Devices {
public:
  /// The first device of the first driver is the host.
  explicit Devices(std::vector<Driver> drivers);

  /// Where inputs are put.
  Device &host() { return *get(0); }
  /// Null if there are not that many.
  Device *get(size_t number);
  /// Match number `ordinal` among those whose id fits the glob and that load one of the formats, if
  /// any is given. Null if there are not that many.
  Device *find(llvm::StringRef idPattern, size_t ordinal, llvm::ArrayRef<llvm::StringRef> formats);
  llvm::StringRef idOf(const Device &device) const { return ids.lookup(&device); }
  /// All of them and what keeps others away, a line each, for a message.
  std::string describe();

  /// Lets the device of the previous dispatch work meanwhile.
  llvm::Error dispatch(Device &device, const Dispatch &dispatch);
  /// Goes through the host's memory if the devices differ.
  llvm::Error copy(BufferRange source, BufferRange target);
  /// Starts or stops the timelines of all devices, those found later too.
  void recordTimelines(bool on);

  /// Gives what the report will say of the device.
  DeviceInfo &markUsed(Device &device);
  void markMissing() { anyMissing = true; }
  /// Those that the program got, or the host if it asked for none. They must be idle.
  std::vector<DeviceInfo> used();
  /// Waits until those are idle.
  llvm::Error finish();

private:
  struct Entry {
    Driver driver;
    std::optional<FoundDevices> found;
  };

  llvm::ArrayRef<std::unique_ptr<Device>> open(Entry &entry);

  std::vector<Entry> entries;
  llvm::DenseMap<Device *, llvm::StringRef> ids;
  llvm::SmallMapVector<Device *, DeviceInfo, 2> usedDevices;
  Device *dispatchedLast = nullptr;
  bool anyMissing = false;
  bool recording = false;
};

} // namespace passlens::runtime
