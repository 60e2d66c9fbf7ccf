#include "tests/unit/gpu/TestKernel.h"

#include "core/runtime/GpuKernel.h"

#include <gtest/gtest.h>
#include <spirv-tools/libspirv.hpp>

namespace passlens::runtime::test {

std::vector<uint32_t> spirvKernel(const std::string &capabilities) {
  std::string text = capabilities + R"(
    OpCapability Shader
    OpCapability Int64
    OpCapability PhysicalStorageBufferAddresses
    OpCapability SignedZeroInfNanPreserve
    OpMemoryModel PhysicalStorageBuffer64 GLSL450
    OpEntryPoint GLCompute %main "dispatch" %threadId %groupCount %slots
    OpExecutionMode %main LocalSize 256 1 1
    OpExecutionMode %main SignedZeroInfNanPreserve 32
    OpDecorate %threadId BuiltIn GlobalInvocationId
    OpDecorate %groupCount BuiltIn NumWorkgroups
    OpDecorate %slots DescriptorSet 0
    OpDecorate %slots Binding 0
    OpDecorate %Slots Block
  )";
  for (int slot = 0; slot < 8; ++slot)
    text += "OpMemberDecorate %Slots " + std::to_string(slot) + " Offset " +
            std::to_string(8 * slot) + "\n";
  text += R"(
    %void = OpTypeVoid
    %Main = OpTypeFunction %void
    %bool = OpTypeBool
    %u32 = OpTypeInt 32 0
    %u64 = OpTypeInt 64 0
    %u32x3 = OpTypeVector %u32 3
    %Slots = OpTypeStruct %u64 %u64 %u64 %u64 %u64 %u64 %u64 %u64
    %SlotsPointer = OpTypePointer Uniform %Slots
    %BuiltinPointer = OpTypePointer Input %u32x3
    %Word = OpTypePointer PhysicalStorageBuffer %u32
    %four = OpConstant %u64 4
    %slots = OpVariable %SlotsPointer Uniform
    %threadId = OpVariable %BuiltinPointer Input
    %groupCount = OpVariable %BuiltinPointer Input

    %main = OpFunction %void None %Main
    %entry = OpLabel
    %all = OpLoad %Slots %slots
    %statusAt = OpCompositeExtract %u64 %all 0
    %constantAt = OpCompositeExtract %u64 %all 1
    %scratch = OpCompositeExtract %u64 %all 2
    %input = OpCompositeExtract %u64 %all 4
    %output = OpCompositeExtract %u64 %all 5
    %count = OpCompositeExtract %u64 %all 6
    %wideStatus = OpCompositeExtract %u64 %all 7
    %id = OpLoad %u32x3 %threadId
    %narrowIndex = OpCompositeExtract %u32 %id 0
    %index = OpUConvert %u64 %narrowIndex
    %offset = OpIMul %u64 %index %four
    %outputAt = OpIAdd %u64 %output %offset
    %outputWord = OpConvertUToPtr %Word %outputAt
    %isInside = OpULessThan %bool %index %count
    OpSelectionMerge %afterElement None
    OpBranchConditional %isInside %element %afterElement

    %element = OpLabel
    %inputAt = OpIAdd %u64 %input %offset
    %inputWord = OpConvertUToPtr %Word %inputAt
    %scratchAt = OpIAdd %u64 %scratch %offset
    %scratchWord = OpConvertUToPtr %Word %scratchAt
    %constantWord = OpConvertUToPtr %Word %constantAt
    %read = OpLoad %u32 %inputWord Aligned 4
    OpStore %scratchWord %read Aligned 4
    %kept = OpLoad %u32 %scratchWord Aligned 4
    %constant = OpLoad %u32 %constantWord Aligned 4
    %sum = OpIAdd %u32 %kept %constant
    OpStore %outputWord %sum Aligned 4
    OpBranch %afterElement

    %afterElement = OpLabel
    %isNext = OpIEqual %bool %index %count
    OpSelectionMerge %end None
    OpBranchConditional %isNext %report %end

    %report = OpLabel
    %groups3 = OpLoad %u32x3 %groupCount
    %groups = OpCompositeExtract %u32 %groups3 0
    OpStore %outputWord %groups Aligned 4
    %status = OpUConvert %u32 %wideStatus
    %statusWord = OpConvertUToPtr %Word %statusAt
    OpStore %statusWord %status Aligned 4
    OpBranch %end

    %end = OpLabel
    OpReturn
    OpFunctionEnd)";
  std::vector<uint32_t> words;
  EXPECT_TRUE(spvtools::SpirvTools(SPV_ENV_VULKAN_1_2).Assemble(text, &words));
  return words;
}

std::string mockPtxKernel() {
  return "// test kernel\n.entry dispatch(.param .param .param .param .param .param .param .param)";
}

static std::string symbolOf(const std::string &code) {
  using namespace std::string_literals;
  std::string messages = "first\0second\0"s;
  GpuKernelHeader header{.codeBytes = code.size(),
                         .constantBytes = sizeof kernelConstant,
                         .messageBytes = messages.size(),
                         .scratchShares = 1};
  return std::string(reinterpret_cast<const char *>(&header), sizeof header) + code +
         std::string(reinterpret_cast<const char *>(&kernelConstant), sizeof kernelConstant) +
         messages;
}

std::string kernelSymbol(const std::string &code) { return symbolOf(code + '\0'); }

std::string kernelSymbol(const std::vector<uint32_t> &spirv) {
  return symbolOf({reinterpret_cast<const char *>(spirv.data()), spirv.size() * sizeof(uint32_t)});
}

} // namespace passlens::runtime::test
