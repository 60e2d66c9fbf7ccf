// The same tests for Vulkan, under the validation layer, and for CUDA, on the mock driver.
#include "core/runtime/GpuKernel.h"
#include "core/runtime/cuda/Cuda.h"
#include "core/runtime/gpu/GpuDevice.h"
#include "core/runtime/vulkan/Vulkan.h"
#include "tests/unit/gpu/TestKernel.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <gmock/gmock.h>

#include <numeric>
#include <random>

namespace passlens::runtime {
namespace {

using Bytes = std::vector<uint8_t>;
using Words = std::vector<uint32_t>;
using testing::ElementsAre;
using testing::HasSubstr;

#define EXPECT_OK(call) EXPECT_EQ(llvm::toString(call), "")

template <typename T>
T valueOf(llvm::Expected<T> expected) {
  if (!expected)
    throw std::runtime_error(toString(expected.takeError()));
  return std::move(*expected);
}

BufferRange whole(const BufferRef &buffer) { return {*buffer, 0, buffer->size}; }

template <typename T>
BufferRef upload(Device &device, const std::vector<T> &values) {
  return valueOf(
      device.upload({reinterpret_cast<const uint8_t *>(values.data()), values.size() * sizeof(T)}));
}

template <typename T = uint8_t>
std::vector<T> contents(const BufferRef &buffer) {
  std::vector<T> values(buffer->size / sizeof(T));
  EXPECT_OK(buffer->device.read(whole(buffer), reinterpret_cast<uint8_t *>(values.data())));
  return values;
}

Bytes noise(size_t size) {
  Bytes bytes(size);
  for (size_t index = 0; index < size; ++index)
    bytes[index] = (index * 2654435761U) >> 19;
  return bytes;
}

std::vector<Driver> testDrivers() {
  setenv(vulkan::validationVariable, "1", 1);
  std::vector<Driver> drivers = builtinDrivers(1);
  drivers.back() = gpu::makeDriver("cuda", ptxFormat, [] { return cuda::findAdapters(MOCK_CUDA); });
  return drivers;
}

class Machine : public testing::Test {
protected:
  Device &find(llvm::StringRef id, size_t ordinal = 0) {
    if (Device *found = devices.find(id, ordinal, {}))
      return *found;
    throw std::runtime_error("no " + id.str() + " device among:\n" + devices.describe());
  }

  Devices devices{testDrivers()};
};

class Gpu : public Machine, public testing::WithParamInterface<const char *> {
protected:
  /// Adds the kernel's constant to all words of `input` but the last.
  BufferRef launch(const BufferRef &input, uint64_t status = 0, int64_t workgroups = 3) {
    BufferRef output = valueOf(device.allocate(input->size));
    EXPECT_OK(device.dispatch({"add",
                               kernel.data(),
                               workgroups,
                               {input->size / sizeof(uint32_t) - 1, status},
                               {input.get(), output.get()}}));
    return output;
  }

  llvm::SmallVector<std::string> kinds() {
    return llvm::map_to_vector(device.timeline.events, [](auto &event) { return event.kind; });
  }

  Device &device = find(GetParam());
  std::string kernel = device.loads(spirvFormat) ? test::kernelSymbol(test::spirvKernel())
                                                 : test::kernelSymbol(test::mockPtxKernel());
};

INSTANTIATE_TEST_SUITE_P(, Gpu, testing::Values("vulkan", "cuda"),
                         [](const auto &info) { return info.param; });

TEST_P(Gpu, CarriesMoreThanItsStagingMemory) {
  for (size_t size : {size_t(0), size_t(1), (gpu::batchCount + 1) * gpu::stagingPerBatch + 3}) {
    Bytes bytes = noise(size);
    EXPECT_TRUE(contents(upload(device, bytes)) == bytes) << size;
  }
}

TEST_P(Gpu, FillsAtAnyAlignment) {
  for (const Bytes &pattern : {Bytes{1}, Bytes{1, 2}, Bytes{1, 2, 3, 4}})
    for (size_t offset = 0; offset < 5; ++offset)
      for (size_t length = 0; length <= 12; length += pattern.size()) {
        Bytes expected(20, 9);
        BufferRef buffer = upload(device, expected);
        EXPECT_OK(device.fill({*buffer, offset, length}, pattern));
        for (size_t index = 0; index < length; ++index)
          expected[offset + index] = pattern[index % pattern.size()];
        EXPECT_EQ(contents(buffer), expected);
      }
}

/// Copies overlap, and the host reads and writes in between.
TEST_P(Gpu, AgreesWithTheCpuOnRandomWork) {
  constexpr size_t size = 300001;
  Device *both[] = {&device, &devices.host()};
  std::vector<BufferRef> buffers[2];
  for (int side : {0, 1})
    buffers[side] = {upload(*both[side], noise(size)), upload(*both[side], Bytes(size))};
  std::mt19937 random(2); // NOLINT(bugprone-random-generator-seed): a test must repeat.
  for (int step = 0; step < 400; ++step) {
    size_t length = random() % 2 ? random() % 9 : random() % size;
    size_t from = random() % (size - length), to = random() % (size - length);
    size_t source = random() % 2, target = random() % 2, action = random() % 4;
    Bytes seen[2];
    for (int side : {0, 1}) {
      BufferRange range{*buffers[side][target], to, length};
      if (action == 0)
        EXPECT_OK(both[side]->copy({*buffers[side][source], from, length}, range));
      else if (action == 1)
        EXPECT_OK(both[side]->fill(range, uint8_t(step)));
      else if (action == 2)
        std::memset(valueOf(both[side]->map(range)), step, length);
      else
        seen[side] = llvm::ArrayRef(valueOf(both[side]->map(range)), length).vec();
    }
    ASSERT_TRUE(seen[0] == seen[1]) << "at step " << step;
  }
  for (int index : {0, 1})
    EXPECT_TRUE(contents(buffers[0][index]) == contents(buffers[1][index]));
}

TEST_P(Gpu, AKernelSeesWhatTheHostWrote) {
  BufferRef input = valueOf(device.allocate(12));
  std::ranges::copy(Words{1, 2}, reinterpret_cast<uint32_t *>(valueOf(device.map(whole(input)))));
  BufferRef middle = launch(input);
  *reinterpret_cast<uint32_t *>(valueOf(device.map({*middle, 4, 4}))) += 50;
  EXPECT_THAT(contents<uint32_t>(launch(middle)), ElementsAre(2001, 2052, 3));
}

TEST_P(Gpu, ChainsMoreLaunchesThanItsBatchesHold) {
  constexpr unsigned launches = (gpu::batchCount + 1) * gpu::launchesPerBatch;
  Words values(600);
  std::iota(values.begin(), values.end(), 0);
  BufferRef buffer = upload(device, values);
  for (unsigned count = 0; count < launches; ++count)
    buffer = launch(buffer);
  std::iota(values.begin(), values.end(), launches * test::kernelConstant);
  values.back() = 3;
  EXPECT_EQ(contents<uint32_t>(buffer), values);
}

TEST_P(Gpu, LaunchesNoMoreWorkgroupsThanTheDataOrTheDeviceAllows) {
  auto launched = [&](size_t words) {
    return contents<uint32_t>(launch(upload(device, Words(words)), 0, INT64_MAX)).back();
  };
  EXPECT_EQ(launched(5), 20U);
  // The limit of lavapipe and of the mock. A card's may be higher.
  if (device.loads(ptxFormat) || device.info().software)
    EXPECT_EQ(launched(20000), 65535U);
}

TEST_P(Gpu, ReportsTheFirstFailedKernelAtTheNextWait) {
  BufferRef input = upload(device, Words{0});
  for (unsigned round = 0; round <= gpu::batchCount; ++round) {
    launch(input);
    launch(input, 2);
    BufferRef output = launch(input, 1);
    EXPECT_EQ(toString(device.map(whole(output)).takeError()), "second");
    launch(input);
    EXPECT_OK(device.finish());
  }
  launch(input, 3);
  EXPECT_THAT(toString(device.finish()), HasSubstr("unknown status 3"));
}

TEST_P(Gpu, UploadsConstantsOnceAndTimesEachCommand) {
  static const Bytes data = noise(16);
  double before = Timeline::now();
  devices.recordTimelines(true);
  for (int call = 0; call < 2; ++call)
    launch(valueOf(device.constant(data)));
  EXPECT_EQ(contents(valueOf(device.constant(data))), data);
  EXPECT_THAT(kinds(), ElementsAre("upload", "upload", "dispatch", "dispatch", "download"));
  double end = before;
  for (const TimelineEvent &event : device.timeline.events) {
    EXPECT_GE(event.start, end - 1e-9);
    EXPECT_TRUE(event.kind != "dispatch" || (event.seconds > 0 && event.name == "add"));
    end = event.start + event.seconds;
  }
}

TEST_P(Gpu, FetchesOnlyThePagesThatAreMappedAndOnlyOnce) {
  BufferRef buffer = upload(device, Bytes(1 << 20));
  devices.recordTimelines(true);
  for (size_t offset : {500000, 500001, 500000})
    valueOf(device.map({*buffer, offset, 1}));
  ASSERT_THAT(kinds(), ElementsAre("download"));
  EXPECT_EQ(device.timeline.events[0].bytes, 64U << 10);
}

TEST_P(Gpu, RefusesTooLargeABufferAndGoesOn) {
  EXPECT_THAT(toString(device.allocate(size_t(1) << 50).takeError()),
              HasSubstr("no room for a buffer of 1125899906842624 bytes"));
  EXPECT_EQ(contents(upload(device, Bytes{7})), Bytes{7});
}

TEST_P(Gpu, NamesTheDispatchAndDeviceOfBadCode) {
  std::string bad = test::kernelSymbol("neither SPIR-V nor PTX");
  EXPECT_THAT(toString(device.dispatch({"bad", bad.data(), 1})),
              testing::AllOf(HasSubstr("dispatch bad cannot run on " + device.info().str()),
                             HasSubstr(device.loads(ptxFormat) ? "mock JIT" : "not SPIR-V")));
}

TEST_F(Machine, CopiesBetweenAllDevices) {
  Bytes bytes = noise(1001);
  BufferRef buffer = upload(devices.host(), bytes);
  for (Device *next : {&find("cuda"), &find("cuda", 1), &find("vulkan"), &devices.host()}) {
    BufferRef copy = valueOf(next->allocate(bytes.size()));
    EXPECT_OK(devices.copy(whole(buffer), whole(copy)));
    buffer = copy;
  }
  EXPECT_EQ(contents(buffer), bytes);
}

/// The sizes add up to more than the mock card has.
TEST_F(Machine, GivesBackTheMemoryOfATensorThatKeepsGrowing) {
  Device &device = find("cuda");
  for (size_t mebibytes : {5, 300, 360, 430}) {
    BufferRef buffer = valueOf(device.allocate(mebibytes << 20));
    EXPECT_OK(device.fill({*buffer, 0, 4}, uint8_t(1)));
  }
  EXPECT_OK(device.finish());
}

TEST_F(Machine, AFaultOfTheCardIsReportedFromThenOn) {
  Device &device = find("cuda");
  std::string kernel = test::kernelSymbol("// faulting kernel\n.entry dispatch(.param)");
  EXPECT_OK(device.dispatch({"fault", kernel.data(), 1}));
  EXPECT_THAT(toString(device.finish()), HasSubstr("error 719"));
  uint8_t byte = 0;
  EXPECT_THAT(toString(device.read(whole(upload(device, Bytes{1})), &byte)), HasSubstr("719"));
}

TEST(Drivers, AMissingOneIsListedWithItsCause) {
  Devices devices(
      {gpu::makeDriver("cuda", ptxFormat, [] { return cuda::findAdapters("libnone.so"); }),
       gpu::makeDriver("vulkan", spirvFormat, [] {
         return std::vector<gpu::Adapter>{{"Old", false, "it is old"}, {"Soft", true}};
       })});
  EXPECT_THAT(devices.describe(),
              testing::AllOf(HasSubstr("device 0: vulkan (Soft, a software device)"),
                             HasSubstr("cuda: no driver is installed (libnone.so"),
                             HasSubstr("vulkan: Old cannot be used, as it is old")));
}

} // namespace
} // namespace passlens::runtime
