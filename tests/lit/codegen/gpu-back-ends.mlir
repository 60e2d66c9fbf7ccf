// DEFINE: %{dump} = passlens-opt %s -o /dev/null --mlir-disable-threading
// RUN: %{dump} --passlens-pipeline='to=codegen devices=vulkan' \
// RUN:   --mlir-print-ir-after=passlens-gpu-convert-to-spirv 2>&1 | FileCheck %s --check-prefix=SPIRV
// RUN: passlens-opt %s --passlens-pipeline='to=codegen devices=cuda' | FileCheck %s --check-prefix=PTX

// A kernel asks only for the capabilities that it uses.
// SPIRV-LABEL: gpu.module @floats
// SPIRV: spirv.module PhysicalStorageBuffer64 GLSL450
// SPIRV-SAME: [Shader, Int64, PhysicalStorageBufferAddresses, SignedZeroInfNanPreserve]
// SPIRV-NOT: spirv.GL.Sin
// SPIRV: no_contraction
// PTX: llvm.mlir.global internal constant @floats
// PTX-NOT: __nv_
// PTX-SAME: .entry dispatch
// PTX-NOT: __nv_
func.func @floats(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = math.sin %x : tensor<8xf32>
  return %y : tensor<8xf32>
}

// SPIRV-LABEL: gpu.module @bytes
// SPIRV-SAME: the operands' shapes do not match
// SPIRV: spirv.module
// SPIRV-SAME: StorageBuffer8BitAccess
// PTX: llvm.mlir.global internal constant @bytes
// PTX-SAME: gpu-back-ends.mlir:[[#@LINE+2]]:8: the operands' shapes do not match\00
func.func @bytes(%x: tensor<?xi8>, %y: tensor<?xi8>) -> tensor<?xi8> {
  %z = arith.addi %x, %y : tensor<?xi8>
  return %z : tensor<?xi8>
}
