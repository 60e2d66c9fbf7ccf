#include "core/runtime/devices/Devices.h"

#include "core/runtime/devices/CpuDevice.h"

#include "llvm/ADT/StringExtras.h"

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
  return {{"local", [threads] {
             std::vector<std::unique_ptr<Device>> devices;
             devices.push_back(createCpuDevice(threads));
             return devices;
           }}};
}

Devices::Devices(std::vector<Driver> drivers) : entries(drivers.size()) {
  for (auto [entry, driver] : llvm::zip(entries, drivers))
    entry.driver = std::move(driver);
}

llvm::ArrayRef<std::unique_ptr<Device>> Devices::open(Entry &entry) {
  if (!entry.devices)
    for (const auto &device : entry.devices.emplace(entry.driver.open()))
      ids[device.get()] = entry.driver.id;
  return *entry.devices;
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
  std::vector<std::string> names;
  for (Entry &entry : entries)
    for (const auto &device : open(entry))
      names.push_back('"' + entry.driver.id + "\" (" + device->info().name + ")");
  return llvm::join(names, ", ");
}

std::vector<DeviceInfo> Devices::used() {
  std::vector<DeviceInfo> infos;
  for (Device *device : usedDevices)
    infos.push_back(device->info());
  if (infos.empty())
    infos.push_back(host().info());
  return infos;
}

llvm::Error Devices::finish() {
  for (Device *device : usedDevices)
    if (llvm::Error error = device->finish())
      return error;
  return llvm::Error::success();
}

} // namespace passlens::runtime
