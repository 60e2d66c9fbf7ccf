// A libcuda.so.1 with two cards, which aborts at any call that breaks the driver API's rules.
//
// Work runs as late as the API allows, so a missing wait gives wrong data, and device addresses
// are not host addresses. It cannot run PTX: it imitates the kernel of TestKernel.h, and other
// kernels do nothing.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace {

using Pointer = unsigned long long;

enum : int { Success = 0, OutOfMemory = 2, InvalidPtx = 218, NotFound = 500, LaunchFailed = 719 };
constexpr size_t cardBytes = size_t(1) << 30;
constexpr unsigned maxGridWidth = 65535;

void require(bool condition, const char *rule) {
  if (condition)
    return;
  std::fprintf(stderr, "mock CUDA: broken rule: %s\n", rule);
  std::abort();
}

struct Event {
  bool timed;
  /// The number of stream operations up to and including its last record. 0 if there was none.
  uint64_t position = 0;
};

struct Module {
  std::string text;
  size_t parameterCount = 0;
};

struct Card {
  int retained = 0;
  int fault = Success;
  std::map<Pointer, std::vector<uint8_t>> memory;
  std::map<uint8_t *, size_t> pinned;
  std::set<void *> objects;
  void *stream = nullptr;
  std::deque<std::function<void()>> pending;
  uint64_t done = 0;

  void own(void *object) const {
    require(objects.contains(object), "a live handle of this context");
  }

  uint8_t *at(Pointer address, size_t bytes) {
    auto after = memory.upper_bound(address);
    require(after != memory.begin(), "an allocated address");
    auto &[start, block] = *std::prev(after);
    require(address - start + bytes <= block.size(), "a range within one allocation");
    return block.data() + (address - start);
  }

  uint32_t &word(Pointer address, size_t index = 0) {
    require(address % 4 == 0, "an aligned word");
    return *reinterpret_cast<uint32_t *>(at(address + 4 * index, 4));
  }

  void requirePinned(const void *data, size_t bytes) const {
    const auto *first = static_cast<const uint8_t *>(data);
    auto holds = [&](auto block) {
      return block.first <= first && first + bytes <= block.first + block.second;
    };
    require(std::ranges::any_of(pinned, holds), "page-locked memory for an asynchronous copy");
  }

  int enqueue(void *onStream, std::function<void()> work) {
    require(onStream && onStream == stream, "a stream of this context");
    pending.push_back(std::move(work));
    return fault;
  }

  int runTo(uint64_t position) {
    for (; done < position && !pending.empty(); ++done, pending.pop_front())
      pending.front()();
    return fault;
  }
};

bool initialized = false;
std::array<Card, 2> cards;
thread_local Card *currentCard = nullptr;
Pointer nextAddress = 0x7000'0000'0000'0000;

Card &cardNumber(int device) {
  require(initialized, "cuInit first");
  return cards.at(device);
}

Card &card() {
  require(currentCard && currentCard->retained, "a current context");
  return *currentCard;
}

template <typename Object>
int create(void **handle, Object object) {
  card().objects.insert(*handle = new Object(std::move(object)));
  return Success;
}

template <typename Object>
int destroy(Object *object) {
  card().own(object);
  card().objects.erase(object);
  delete object;
  return Success;
}

void runTestKernel(Card &on, unsigned groups, const std::vector<uint64_t> &slots) {
  uint64_t scratch = slots[2], input = slots[4], output = slots[5], count = slots[6];
  on.word(slots[0]) = slots[7];
  for (size_t index = 0; index < count; ++index) {
    on.word(scratch, index) = on.word(input, index);
    on.word(output, index) = on.word(scratch, index) + on.word(slots[1]);
  }
  on.word(output, count) = groups;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are NVIDIA's.
extern "C" {

int cuInit(unsigned flags) {
  require(flags == 0, "no flags for cuInit");
  initialized = true;
  return Success;
}

int cuGetErrorString(int error, const char **text) {
  *text = error == OutOfMemory  ? "out of memory"
          : error == InvalidPtx ? "a PTX JIT compilation failed"
                                : nullptr;
  return *text ? Success : 1;
}

int cuDeviceGetCount(int *count) {
  require(initialized, "cuInit first");
  *count = cards.size();
  return Success;
}

int cuDeviceGet(int *device, int ordinal) {
  cardNumber(*device = ordinal);
  return Success;
}

int cuDeviceGetName(char *name, int size, int device) {
  std::snprintf(name, size, "Mock card %d", device);
  return Success;
}

int cuDeviceGetAttribute(int *value, int attribute, int) {
  require(attribute == 5, "an attribute that the mock knows");
  *value = maxGridWidth;
  return Success;
}

int cuDevicePrimaryCtxRetain(Card **context, int device) {
  *context = &cardNumber(device);
  ++(*context)->retained;
  return Success;
}

int cuDevicePrimaryCtxRelease_v2(int device) {
  Card &released = cardNumber(device);
  require(released.retained-- == 1, "one release for one retain");
  require(released.memory.empty() && released.pinned.empty() && released.objects.empty(),
          "everything freed before its context");
  released = {};
  return Success;
}

int cuCtxSetCurrent(Card *context) {
  currentCard = context;
  return Success;
}

int cuStreamCreate(void **stream, unsigned) {
  create(stream, 0);
  card().stream = *stream;
  return Success;
}

int cuStreamSynchronize(void *stream) {
  card().own(stream);
  return card().runTo(UINT64_MAX);
}

int cuStreamDestroy_v2(int *stream) { return destroy(stream); }

int cuEventCreate(void **event, unsigned flags) { return create(event, Event{!(flags & 2)}); }

int cuEventRecord(Event *event, void *stream) {
  card().own(event);
  event->position = card().done + card().pending.size() + 1;
  return card().enqueue(stream, [] {});
}

int cuEventSynchronize(Event *event) {
  card().own(event);
  return card().runTo(event->position);
}

/// Each stream operation takes a nanosecond.
int cuEventElapsedTime(float *milliseconds, Event *start, Event *end) {
  for (Event *event : {start, end}) {
    card().own(event);
    require(event->timed && event->position && event->position <= card().done,
            "timed events that have completed");
  }
  *milliseconds = 1e-6F * static_cast<int64_t>(end->position - start->position);
  return Success;
}

int cuEventDestroy_v2(Event *event) { return destroy(event); }

int cuMemAlloc_v2(Pointer *address, size_t bytes) {
  require(bytes > 0, "no empty allocation");
  size_t used = 0;
  for (const auto &[start, block] : card().memory)
    used += block.size();
  if (bytes > cardBytes - used)
    return OutOfMemory;
  card().memory[ *address = nextAddress].assign(bytes, 0xcd);
  nextAddress += (bytes + 255) / 256 * 256;
  return Success;
}

int cuMemFree_v2(Pointer address) {
  require(card().memory.erase(address), "freeing an allocation");
  return Success;
}

int cuMemAllocHost_v2(uint8_t **data, size_t bytes) {
  card().pinned[ *data = new uint8_t[bytes]] = bytes;
  return Success;
}

int cuMemFreeHost(uint8_t *data) {
  require(card().pinned.erase(data) && card().pending.empty(), "freeing idle page-locked memory");
  delete[] data;
  return Success;
}

int cuMemcpyHtoDAsync_v2(Pointer target, const void *source, size_t bytes, void *stream) {
  card().requirePinned(source, bytes);
  return card().enqueue(stream, [=] { std::memcpy(card().at(target, bytes), source, bytes); });
}

int cuMemcpyDtoHAsync_v2(void *target, Pointer source, size_t bytes, void *stream) {
  card().requirePinned(target, bytes);
  return card().enqueue(stream, [=] { std::memcpy(target, card().at(source, bytes), bytes); });
}

int cuMemcpyDtoDAsync_v2(Pointer target, Pointer source, size_t bytes, void *stream) {
  require(target + bytes <= source || source + bytes <= target, "ranges that do not overlap");
  return card().enqueue(
      stream, [=] { std::memcpy(card().at(target, bytes), card().at(source, bytes), bytes); });
}

int cuMemsetD32Async(Pointer target, unsigned value, size_t count, void *stream) {
  return card().enqueue(stream, [=] {
    card().at(target, 4 * count);
    std::fill_n(&card().word(target), count, value);
  });
}

int cuModuleLoadDataEx(void **module, const char *image, unsigned optionCount, const int *options,
                       void **values) {
  Module loaded{image};
  size_t entry = loaded.text.find(".entry ");
  if (entry == std::string::npos) {
    require(optionCount == 2 && options[0] == 5 && options[1] == 6, "a log and its size");
    std::snprintf(static_cast<char *>(values[0]), reinterpret_cast<size_t>(values[1]),
                  "mock JIT: there is no entry");
    return InvalidPtx;
  }
  for (size_t at = entry; (at = loaded.text.find(".param", at + 1)) < loaded.text.find(')', entry);)
    ++loaded.parameterCount;
  return create(module, loaded);
}

int cuModuleGetFunction(Module **function, Module *module, const char *name) {
  card().own(*function = module);
  return module->text.find(".entry " + std::string(name) + "(") == std::string::npos ? NotFound
                                                                                     : Success;
}

int cuModuleUnload(Module *module) {
  require(card().pending.empty(), "unloading an idle module");
  return destroy(module);
}

int cuLaunchKernel(Module *function, unsigned gridX, unsigned gridY, unsigned gridZ,
                   unsigned blockX, unsigned blockY, unsigned blockZ, unsigned, void *stream,
                   uint64_t **parameters, void **extra) {
  card().own(function);
  require(gridX >= 1 && gridX <= maxGridWidth && gridY == 1 && gridZ == 1, "a grid within limits");
  require(blockX == 256 && blockY == 1 && blockZ == 1 && !extra, "the agreed block");
  std::vector<uint64_t> slots(function->parameterCount);
  std::transform(parameters, parameters + slots.size(), slots.begin(),
                 [](const uint64_t *slot) { return *slot; });
  return card().enqueue(stream, [=] {
    require(card().word(slots.at(0)) == 0, "a status word of zero");
    if (function->text.starts_with("// test kernel"))
      runTestKernel(card(), gridX, slots);
    else if (function->text.starts_with("// faulting kernel"))
      card().fault = LaunchFailed;
  });
}

} // extern "C"
// NOLINTEND(readability-identifier-naming)
