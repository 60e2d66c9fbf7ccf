// What the compiler and the Vulkan and CUDA devices agree on.
#pragma once

#include <cstdint>

namespace passlens::runtime {

/// The executable formats that the GPU devices load: SPIR-V 1.5 for Vulkan 1.2, and PTX.
inline constexpr const char *spirvFormat = "spirv";
inline constexpr const char *ptxFormat = "ptx";

inline constexpr const char *gpuEntryPoint = "dispatch";

/// Threads in a workgroup, along one axis. A kernel is right with any number of workgroups from 1
/// up, also along one axis, and uses at most 16 KiB of workgroup memory.
inline constexpr int gpuWorkgroupSize = 256;

/// A kernel takes 64-bit slots: these, then the device address of each binding, then the scalars.
/// CUDA passes each as a parameter. Vulkan packs them in a uniform buffer at set 0, binding 0.
enum GpuSlot : unsigned {
  /// The address of a 32-bit zero. A kernel that fails stores the number of a message, from 1.
  StatusSlot,
  /// The address of a copy of the kernel's constants.
  ConstantsSlot,
  /// The address of `scratchBytes + scratchShares * share` bytes that the kernel may overwrite.
  ScratchSlot,
  /// `share`: the size of the largest binding, rounded up to a multiple of 64.
  ScratchShareSlot,
  FirstBindingSlot
};

/// CUDA allows 4 KiB of parameters.
inline constexpr unsigned maxGpuSlots = 512;

/// The symbol of a GPU kernel is this record, followed by its code (PTX ends with a NUL, which is
/// counted), its constants, and its messages, each of which ends with a NUL.
struct GpuKernelHeader {
  uint64_t codeBytes;
  uint64_t constantBytes;
  uint64_t messageBytes;
  uint64_t scratchBytes;
  /// The number of temporaries whose size is not known before the kernel runs.
  uint64_t scratchShares;
};

} // namespace passlens::runtime
