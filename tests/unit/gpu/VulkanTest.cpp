#include "core/runtime/vulkan/Vulkan.h"
#include "core/runtime/vulkan/Abilities.h"
#include "tests/unit/gpu/TestKernel.h"

#include <gmock/gmock.h>

namespace passlens::runtime::vulkan {
namespace {

using testing::HasSubstr;

/// The least that a device must have.
Abilities modestDevice() {
  Abilities device;
  device.properties.apiVersion = VK_API_VERSION_1_2;
  device.properties.limits.maxComputeWorkGroupInvocations = 256;
  device.properties.limits.maxComputeWorkGroupSize[0] = 256;
  device.properties12.shaderSignedZeroInfNanPreserveFloat32 = true;
  device.features.shaderInt64 = true;
  device.features12.bufferDeviceAddress = true;
  device.computeFamily = 0;
  return device;
}

TEST(Vulkan, SaysWhyADeviceCannotBeUsed) {
  Abilities device = modestDevice();
  EXPECT_EQ(device.obstacle(), "");
  device.properties.limits.maxComputeWorkGroupInvocations = 128;
  EXPECT_THAT(device.obstacle(), HasSubstr("at most 128 threads, and 256 are needed"));
  device.features.shaderInt64 = false;
  EXPECT_EQ(device.obstacle(), "it lacks shaderInt64");
  device.features12.bufferDeviceAddress = false;
  EXPECT_EQ(device.obstacle(), "it lacks bufferDeviceAddress");
  device.properties.apiVersion = VK_API_VERSION_1_1;
  EXPECT_EQ(device.obstacle(), "it has Vulkan 1.1, and 1.2 is needed");
}

TEST(Vulkan, ListsWhatAKernelLacksAndWhatIsPresent) {
  Abilities device = modestDevice();
  EXPECT_EQ(toString(device.admit(test::spirvKernel())), "");
  device.properties12.shaderSignedZeroInfNanPreserveFloat32 = false;
  device.features12.shaderInt8 = true;
  EXPECT_EQ(toString(device.admit(
                test::spirvKernel("OpCapability Float64 OpCapability Int8 OpCapability Geometry"))),
            "the device lacks shaderFloat64, SPIR-V capability 2, "
            "shaderSignedZeroInfNanPreserveFloat32; it has shaderInt64, shaderInt8, "
            "bufferDeviceAddress");
}

TEST(Vulkan, RefusesDamagedCode) {
  std::vector<uint32_t> words = test::spirvKernel();
  words.resize(6);
  EXPECT_EQ(toString(modestDevice().admit(words)), "its SPIR-V is damaged");
  EXPECT_EQ(toString(modestDevice().admit({})), "its code is not SPIR-V");
}

/// What all other tests rely on.
TEST(Vulkan, AValidationMessageEndsTheProcess) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  auto misalignedFill = [] {
    setenv(validationVariable, "1", 1);
    auto queue = cantFail(cantFail(findAdapters()).at(0).open());
    cantFail(queue->begin(0));
    queue->fill(cantFail(queue->allocate(64)) + 1, 4, 0);
  };
  EXPECT_EXIT(misalignedFill(), testing::ExitedWithCode(1), "VUID-vkCmdFillBuffer-dstOffset");
}

} // namespace
} // namespace passlens::runtime::vulkan
