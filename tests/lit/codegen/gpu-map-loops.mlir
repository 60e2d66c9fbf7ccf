// RUN: passlens-opt %s --passlens-pipeline='to=codegen devices=vulkan' -o /dev/null \
// RUN:   --mlir-disable-threading --mlir-print-ir-after=passlens-gpu-map-loops 2>&1 | FileCheck %s

// One thread for each element, and no more workgroups than that needs.
// CHECK-LABEL: func.func @elementwise
// CHECK-SAME: kernel.workgroups = 4 :
// CHECK: gpu.thread_id
// CHECK-NOT: gpu.barrier
// CHECK: arith.mulf
// CHECK-NEXT: math.exp
func.func @elementwise(%x: tensor<10x100xf32>) -> tensor<10x100xf32> {
  %square = arith.mulf %x, %x : tensor<10x100xf32>
  %result = math.exp %square : tensor<10x100xf32>
  return %result : tensor<10x100xf32>
}

// One workgroup for each row.
// CHECK-LABEL: func.func @row_sums
// CHECK-SAME: kernel.workgroups = 7 :
// CHECK: memref.alloc() : memref<256xf32, #gpu.address_space<workgroup>>
// CHECK-COUNT-2: gpu.barrier
func.func @row_sums(%x: tensor<7x5000xf32>, %init: tensor<7xf32>) -> tensor<7xf32> {
  %sums = linalg.reduce {arith.addf} ins(%x : tensor<7x5000xf32>) outs(%init : tensor<7xf32>) dimensions = [1]
  return %sums : tensor<7xf32>
}

// 100 filters by 144 pixels are 2 by 3 tiles.
// CHECK-LABEL: func.func @convolution
// CHECK-SAME: kernel.workgroups = 6 :
// CHECK-COUNT-2: memref.alloc() : memref<1088xf32, #gpu.address_space<workgroup>>
// CHECK: gpu.barrier
// CHECK-COUNT-16: arith.mulf
// CHECK: gpu.barrier
func.func @convolution(%x: tensor<1x8x14x14xf32>, %w: tensor<100x8x3x3xf32>,
                       %init: tensor<1x100x12x12xf32>) -> tensor<1x100x12x12xf32> {
  %y = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x8x14x14xf32>, tensor<100x8x3x3xf32>)
      outs(%init : tensor<1x100x12x12xf32>) -> tensor<1x100x12x12xf32>
  return %y : tensor<1x100x12x12xf32>
}

// Large tiles, since there are enough of them.
// CHECK-LABEL: func.func @large_matmul
// CHECK-SAME: kernel.workgroups = 256 :
// CHECK-COUNT-64: arith.mulf
func.func @large_matmul(%x: tensor<2048x2048xf32>, %y: tensor<2048x2048xf32>) -> tensor<2048x2048xf32> {
  %z = linalg.matmul ins(%x, %y : tensor<2048x2048xf32>, tensor<2048x2048xf32>)
      outs(%x : tensor<2048x2048xf32>) -> tensor<2048x2048xf32>
  return %z : tensor<2048x2048xf32>
}

// Eight rows for each workgroup. A thread loads its two elements once, for all three sweeps.
// CHECK-LABEL: func.func @softmax
// CHECK-SAME: kernel.workgroups = 512 :
// CHECK-COUNT-2: memref.load {{.*}} : memref<262144xf32>
// CHECK-NOT: memref.load {{.*}} : memref<262144xf32>
// CHECK-COUNT-2: math.exp
// CHECK-NOT: math.exp
// CHECK: return
func.func @softmax(%x: tensor<4096x64xf32>) -> tensor<4096x64xf32> {
  %y = linalg.softmax dimension(1) ins(%x : tensor<4096x64xf32>) outs(%x : tensor<4096x64xf32>) -> tensor<4096x64xf32>
  return %y : tensor<4096x64xf32>
}

// More elements than one axis of workgroups can cover.
// CHECK-LABEL: func.func @huge
// CHECK-SAME: kernel.workgroups = 65535 :
func.func @huge(%x: tensor<100000000xi8>) -> tensor<100000000xi8> {
  %result = arith.addi %x, %x : tensor<100000000xi8>
  return %result : tensor<100000000xi8>
}
