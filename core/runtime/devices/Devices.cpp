#include "core/runtime/devices/Devices.h"

#include "core/runtime/GpuKernel.h"
#include "core/runtime/cuda/Cuda.h"
#include "core/runtime/devices/CpuDevice.h"
#include "core/runtime/gpu/GpuDevice.h"
#include "core/runtime/vulkan/Vulkan.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace passlens::runtime {

using llvm::StringRef;

bool matchesGlob(StringRef pattern, StringRef text) {
  // Only the latest star ever has to take more.
  std::optional<StringRef> afterStar;
  StringRef afterRun;
  while (!text.empty()) {
    if (pattern.consume_front("*")) {
      afterStar = pattern;
      afterRun = text;
    } else if (pattern.consume_front("?") || pattern.consume_front(text.take_front())) {
      text = text.drop_front();
    } else if (afterStar) {
      pattern = *afterStar;
      text = afterRun = afterRun.drop_front();
    } else {
      return false;
    }
  }
  return pattern.ltrim('*').empty();
}

std::vector<Driver> builtinDrivers(unsigned threads) {
  auto findCpu = [threads] {
    FoundDevices found;
    found.devices.push_back(createCpuDevice(threads));
    return found;
  };
  return {{"local", findCpu},
          gpu::makeDriver("vulkan", spirvFormat, vulkan::findAdapters),
          gpu::makeDriver("cuda", ptxFormat, [] { return cuda::findAdapters(); })};
}

Devices::Devices(std::vector<Driver> drivers) : entries(drivers.size()) {
  for (auto [entry, driver] : llvm::zip(entries, drivers))
    entry.driver = std::move(driver);
}

llvm::ArrayRef<std::unique_ptr<Device>> Devices::open(Entry &entry) {
  if (!entry.found)
    for (const auto &device : entry.found.emplace(entry.driver.open()).devices) {
      ids[device.get()] = entry.driver.id;
      device->timeline.recording = recording;
    }
  return entry.found->devices;
}

Device *Devices::get(size_t number) { return find("*", number, {}); }

Device *Devices::find(StringRef idPattern, size_t ordinal, llvm::ArrayRef<StringRef> formats) {
  for (Entry &entry : entries) {
    if (!matchesGlob(idPattern, entry.driver.id))
      continue;
    for (const auto &device : open(entry)) {
      auto loads = [&](StringRef format) { return device->loads(format); };
      if ((formats.empty() || llvm::any_of(formats, loads)) && ordinal-- == 0)
        return device.get();
    }
  }
  return nullptr;
}

std::string Devices::describe() {
  std::vector<std::string> present, absent;
  for (Entry &entry : entries) {
    for (const auto &device : open(entry))
      present.push_back(llvm::formatv("  device {0}: {1}", present.size(), device->info().str()));
    for (const std::string &obstacle : entry.found->obstacles)
      absent.push_back("  not available: " + entry.driver.id + ": " + obstacle);
  }
  llvm::append_range(present, absent);
  return llvm::join(present, "\n");
}

llvm::Error Devices::dispatch(Device &device, const Dispatch &dispatch) {
  ++markUsed(device).dispatchesRun;
  if (dispatchedLast && dispatchedLast != &device)
    dispatchedLast->flush();
  dispatchedLast = &device;
  return device.dispatch(dispatch);
}

llvm::Error Devices::copy(BufferRange source, BufferRange target) {
  Device &from = source.buffer.device, &to = target.buffer.device;
  if (&from == &to)
    return from.copy(source, target);
  if (&from == &host())
    return to.write(llvm::cantFail(from.map(source)), target);
  if (&to == &host())
    return from.read(source, llvm::cantFail(to.map(target)));
  auto bytes = std::make_unique_for_overwrite<uint8_t[]>(source.length);
  if (llvm::Error error = from.read(source, bytes.get()))
    return error;
  return to.write(bytes.get(), target);
}

void Devices::recordTimelines(bool on) {
  recording = on;
  for (Device *device : llvm::make_first_range(ids))
    device->timeline.recording = on;
}

DeviceInfo &Devices::markUsed(Device &device) {
  auto [entry, isNew] = usedDevices.try_emplace(&device);
  if (isNew)
    entry->second = device.info();
  return entry->second;
}

std::vector<DeviceInfo> Devices::used() {
  if (usedDevices.empty() && !anyMissing)
    return {host().info()};
  double origin = std::numeric_limits<double>::infinity();
  for (Device *device : llvm::make_first_range(usedDevices))
    if (!device->timeline.events.empty())
      origin = std::min(origin, device->timeline.events.front().start);
  std::vector<DeviceInfo> infos;
  for (const auto &[device, usage] : usedDevices) {
    DeviceInfo &info = infos.emplace_back(usage);
    info.timeline = device->timeline.events;
    info.timelineOmitted = device->timeline.omitted;
    for (TimelineEvent &event : info.timeline)
      event.start -= origin;
  }
  return infos;
}

llvm::Error Devices::finish() {
  llvm::Error errors = llvm::Error::success();
  for (Device *device : llvm::make_first_range(usedDevices))
    errors = llvm::joinErrors(std::move(errors), device->finish());
  return errors;
}

} // namespace passlens::runtime
