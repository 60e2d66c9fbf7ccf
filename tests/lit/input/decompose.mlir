// RUN: passlens-opt %s --passlens-decompose --passlens-detach-outputs | FileCheck %s

// CHECK-LABEL: @pad
// CHECK: %[[FILLED:.+]] = linalg.fill {stream.affinity = #hal.device.promise<@gpu>}
// CHECK: tensor.insert_slice %arg0 into %[[FILLED]][1] [2] [1] {stream.affinity = #hal.device.promise<@gpu>}
func.func @pad(%t: tensor<2xf32>, %value: f32) -> tensor<5xf32> {
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } {stream.affinity = #hal.device.promise<@gpu>} : tensor<2xf32> to tensor<5xf32>
  return %0 : tensor<5xf32>
}

// CHECK-LABEL: @concats
// CHECK: tensor.concat dim(0)
// CHECK-NOT: tensor.concat
// CHECK-COUNT-2: tensor.insert_slice
func.func @concats(%t: tensor<2x2xf32>) -> (tensor<4x2xf32>, tensor<2x4xf32>) {
  %0 = tensor.concat dim(0) %t, %t : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %1 = tensor.concat dim(1) %t, %t : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  return %0, %1 : tensor<4x2xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: @outputs
// CHECK: %[[EMPTY:.+]] = tensor.empty
// CHECK: linalg.exp ins(%arg0 : tensor<2x2xf32>) outs(%[[EMPTY]] :
// CHECK: linalg.matmul {{.*}} outs(%arg0 :
func.func @outputs(%t: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = linalg.exp ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = linalg.matmul ins(%0, %0 : tensor<2x2xf32>, tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}
