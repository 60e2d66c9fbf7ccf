# Linking keeps MLIR and ImGui out of the layers that must not have them. This covers what a header
# alone could bring in. Usage: cmake -DROOT=FOLDER -P CheckLayers.cmake

function(forbid folder forbidden allowed)
  file(GLOB_RECURSE sources ${ROOT}/${folder}/*.h ${ROOT}/${folder}/*.cpp)
  if(NOT sources)
    message(SEND_ERROR "${ROOT}/${folder} has no sources")
  endif()
  foreach(source ${sources})
    file(STRINGS ${source} includes REGEX "^#include [\"<](${forbidden})")
    list(FILTER includes EXCLUDE REGEX "^#include [\"<](${allowed})")
    if(includes)
      message(SEND_ERROR "${source} may not have ${includes}")
    endif()
  endforeach()
endfunction()

# The runner prints memrefs with upstream's header-only templates, so that they look the same.
forbid(core "app/|views/|passes/|mlir/|imgui|GLFW/" "mlir/ExecutionEngine/C?RunnerUtils.h")
forbid(views "app/|passes/|mlir/" "$")
forbid(passes "app/|views/|core/|imgui|GLFW/"
       "core/support/|core/worker/|core/runtime/(Abi.h|GpuKernel.h|include/)")
