// The part of CUDA's driver API that we call, declared here so that no toolkit is needed.
#pragma once

#include <cstddef>

namespace passlens::runtime::cuda {

using Result = int;
using DeviceNumber = int;
using DevicePointer = unsigned long long;
using Context = void *;
using Stream = void *;
using Event = void *;
using Module = void *;
using Function = void *;

inline constexpr Result success = 0;
inline constexpr int maxGridWidthAttribute = 5;
inline constexpr int errorLogOption = 5;
inline constexpr int errorLogSizeOption = 6;
inline constexpr unsigned nonBlockingStream = 1;
inline constexpr unsigned untimedEvent = 2;

// Each function's name, the suffix of its symbol, and its parameters. The symbols without a needed
// "_v2" take 32-bit addresses. cuEventElapsedTime has a "_v2" only from CUDA 12.8 on.
#define PASSLENS_FOR_EACH_CUDA_FUNCTION(X)                                                         \
  X(cuInit, "", unsigned)                                                                          \
  X(cuGetErrorString, "", Result, const char **)                                                   \
  X(cuDeviceGetCount, "", int *)                                                                   \
  X(cuDeviceGet, "", DeviceNumber *, int)                                                          \
  X(cuDeviceGetName, "", char *, int, DeviceNumber)                                                \
  X(cuDeviceGetAttribute, "", int *, int, DeviceNumber)                                            \
  X(cuDevicePrimaryCtxRetain, "", Context *, DeviceNumber)                                         \
  X(cuDevicePrimaryCtxRelease, "_v2", DeviceNumber)                                                \
  X(cuCtxSetCurrent, "", Context)                                                                  \
  X(cuStreamCreate, "", Stream *, unsigned)                                                        \
  X(cuStreamSynchronize, "", Stream)                                                               \
  X(cuStreamDestroy, "_v2", Stream)                                                                \
  X(cuEventCreate, "", Event *, unsigned)                                                          \
  X(cuEventRecord, "", Event, Stream)                                                              \
  X(cuEventSynchronize, "", Event)                                                                 \
  X(cuEventElapsedTime, "", float *, Event, Event)                                                 \
  X(cuEventDestroy, "_v2", Event)                                                                  \
  X(cuMemAlloc, "_v2", DevicePointer *, size_t)                                                    \
  X(cuMemFree, "_v2", DevicePointer)                                                               \
  X(cuMemAllocHost, "_v2", void **, size_t)                                                        \
  X(cuMemFreeHost, "", void *)                                                                     \
  X(cuMemcpyHtoDAsync, "_v2", DevicePointer, const void *, size_t, Stream)                         \
  X(cuMemcpyDtoHAsync, "_v2", void *, DevicePointer, size_t, Stream)                               \
  X(cuMemcpyDtoDAsync, "_v2", DevicePointer, DevicePointer, size_t, Stream)                        \
  X(cuMemsetD32Async, "", DevicePointer, unsigned, size_t, Stream)                                 \
  X(cuModuleLoadDataEx, "", Module *, const void *, unsigned, int *, void **)                      \
  X(cuModuleGetFunction, "", Function *, Module, const char *)                                     \
  X(cuModuleUnload, "", Module)                                                                    \
  X(cuLaunchKernel, "", Function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,      \
    unsigned, Stream, void **, void **)

struct Driver {
#define PASSLENS_DECLARE_CUDA_FUNCTION(name, suffix, ...) Result (*(name))(__VA_ARGS__) = nullptr;
  PASSLENS_FOR_EACH_CUDA_FUNCTION(PASSLENS_DECLARE_CUDA_FUNCTION)
#undef PASSLENS_DECLARE_CUDA_FUNCTION
};

} // namespace passlens::runtime::cuda
