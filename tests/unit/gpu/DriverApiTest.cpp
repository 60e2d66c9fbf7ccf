// Compares our declarations of the driver API with NVIDIA's.
#include "core/runtime/cuda/DriverApi.h"

#include <gtest/gtest.h>

#if __has_include(<cudaTypedefs.h>)
#include <cudaTypedefs.h>

namespace passlens::runtime::cuda {
namespace {

/// How a type is passed: the sizes along its chain of pointers. A handle is opaque.
template <typename T>
std::string layout() {
  if constexpr (std::is_pointer_v<T>)
    return "*" + layout<std::remove_pointer_t<T>>();
  else if constexpr (std::is_void_v<T> || std::is_class_v<T>)
    return "?";
  else
    return (std::is_floating_point_v<T> ? "f" : "i") + std::to_string(sizeof(T));
}

template <typename Returned, typename... Parameters>
std::vector<std::string> signature(Returned (*)(Parameters...)) {
  return {layout<Returned>(), layout<Parameters>()...};
}

#define SPELLING(name) #name

TEST(DriverApi, FunctionsAgreeWithTheToolkit) {
  // cuda.h names the current symbols with macros. For this one we use the first version.
#undef cuEventElapsedTime
  [[maybe_unused]] PFN_cuEventElapsedTime_v2000 cuEventElapsedTime = nullptr;
#define COMPARE(name, suffix, ...)                                                                 \
  EXPECT_STREQ(#name suffix, SPELLING(name));                                                      \
  EXPECT_EQ(signature(std::add_pointer_t<Result(__VA_ARGS__)>()),                                  \
            signature(std::decay_t<decltype(name)>()))                                             \
      << #name;
  PASSLENS_FOR_EACH_CUDA_FUNCTION(COMPARE)
}

TEST(DriverApi, ConstantsAgreeWithTheToolkit) {
  EXPECT_EQ(success, CUDA_SUCCESS);
  EXPECT_EQ(maxGridWidthAttribute, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X);
  EXPECT_EQ(errorLogOption, CU_JIT_ERROR_LOG_BUFFER);
  EXPECT_EQ(errorLogSizeOption, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
  EXPECT_EQ(nonBlockingStream, CU_STREAM_NON_BLOCKING);
  EXPECT_EQ(untimedEvent, CU_EVENT_DISABLE_TIMING);
}

} // namespace
} // namespace passlens::runtime::cuda
#else
TEST(DriverApi, AgreesWithTheToolkit) {
  GTEST_SKIP() << "the CUDA toolkit's headers are not installed";
}
#endif
