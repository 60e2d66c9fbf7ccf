// RUN: passlens run %s --device vulkan --input=3xf32=1,2,3 --input=2xi32=2,0 | FileCheck %s
// CHECK: result[0]: 2xf32=3 1
// RUN: not passlens run %s --device vulkan --input=3xf32=1,2,3 --input=2xi32=2,1000000000 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FAILED --implicit-check-not=result

func.func @gather(%table: tensor<3xf32>, %indices: tensor<2xi32>) -> tensor<2xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %picked = linalg.map ins(%indices : tensor<2xi32>) outs(%empty : tensor<2xf32>)
      (%number: i32, %unused: f32) {
    %index = arith.index_cast %number : i32 to index
    // FAILED: error: {{.*}}failed-kernel.mlir:[[@LINE+1]]:{{.*}}an index is outside the tensor
    %element = tensor.extract %table[%index] : tensor<3xf32>
    linalg.yield %element : f32
  }
  return %picked : tensor<2xf32>
}
