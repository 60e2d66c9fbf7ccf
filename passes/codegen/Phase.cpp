#include "passes/pipeline/Pipeline.h"

namespace passlens {

static std::string onVariants(const std::string &pass) {
  return "hal.executable(hal.executable.variant(" + pass + "))";
}

static std::string onModules(const std::string &pass) {
  return onVariants("builtin.module(" + pass + ")");
}

static std::string onKernels(const std::string &pass) {
  return onModules("func.func(" + pass + ")");
}

static std::string onGpuModules(const std::string &pass) {
  return onModules("gpu.module(" + pass + ")");
}

PassList codegenPhase() {
  return {onKernels("passlens-lower-bindings"), onKernels("passlens-guard-kernels"),
          onKernels("passlens-emit-loops"), onModules("passlens-bufferize-remainder"),
          onKernels("passlens-flatten-accesses"),
          // GPU kernels go first, and are plain data by the time that upstream's passes run.
          onKernels("passlens-gpu-map-loops"), onModules("passlens-gpu-outline-kernels"),
          onGpuModules("passlens-gpu-place-buffers"), onGpuModules("passlens-gpu-lower-assertions"),
          onGpuModules("passlens-gpu-lower-math"), onGpuModules("passlens-gpu-widen-integers"),
          onGpuModules("passlens-gpu-convert-to-spirv"),
          onGpuModules("passlens-gpu-convert-to-nvvm"), onModules("passlens-gpu-serialize"),
          onKernels("passlens-cpu-tile-loops"), onKernels("passlens-cpu-pack-operands"),
          onKernels("passlens-cpu-vectorize-loops"), onKernels("passlens-cpu-unroll-and-jam"),
          onKernels("passlens-cpu-distribute-loops"), onModules("passlens-lower-math"),
          onVariants("passlens-cpu-materialize-abi"), onModules("expand-strided-metadata"),
          onModules("lower-affine"), onModules("convert-scf-to-cf"),
          onModules("convert-vector-to-llvm"), onModules("convert-to-llvm"),
          onModules("reconcile-unrealized-casts")};
}

} // namespace passlens
