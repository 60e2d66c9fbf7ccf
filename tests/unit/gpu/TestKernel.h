// One kernel that uses every slot, so that the devices can be tested without the compiler.
//
// It takes an input and an output of 32-bit words, a count and a status. For each index below the
// count, output = input + constant, by way of scratch memory. The next word of the output gets the
// number of workgroups.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace passlens::runtime::test {

inline constexpr uint32_t kernelConstant = 1000;

/// `capabilities` is more SPIR-V assembly for the start of the module.
std::vector<uint32_t> spirvKernel(const std::string &capabilities = "");
/// As much PTX as the mock driver reads.
std::string mockPtxKernel();

/// What a program would hold for this code. Its messages are "first" and "second".
std::string kernelSymbol(const std::string &code);
std::string kernelSymbol(const std::vector<uint32_t> &spirv);

} // namespace passlens::runtime::test
