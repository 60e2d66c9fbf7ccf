// RUN: passlens-opt %s --iree-dispatch-creation-convert-tensor-to-flow | FileCheck %s

// CHECK-LABEL: @chains
// CHECK-NEXT: %[[SAME:.+]] = flow.tensor.reshape %arg0 : tensor<2x3xf32> -> tensor<6xf32>
// CHECK-NEXT: %[[BITS:.+]] = flow.tensor.bitcast %arg0 : tensor<2x3xf32> -> tensor<6xi32>
// CHECK-NEXT: return %[[BITS]], %[[SAME]]
func.func @chains(%t: tensor<2x3xf32>) -> (tensor<6xi32>, tensor<6xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %1 = tensor.bitcast %0 : tensor<6xf32> to tensor<6xi32>
  %2 = tensor.bitcast %1 : tensor<6xi32> to tensor<6xf32>
  return %1, %2 : tensor<6xi32>, tensor<6xf32>
}

// CHECK-LABEL: @no_elements
// CHECK-NEXT: flow.tensor.empty : tensor<0xf32>
// CHECK-NEXT: flow.tensor.empty : tensor<6xf32>
// CHECK-NEXT: return
func.func @no_elements(%t: tensor<0x3xf32>) -> (tensor<0xf32>, tensor<6xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<0x3xf32> into tensor<0xf32>
  %e = flow.tensor.empty : tensor<2x3xf32>
  %1 = tensor.collapse_shape %e [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %0, %1 : tensor<0xf32>, tensor<6xf32>
}

// CHECK-LABEL: @shapes
// CHECK-NEXT: %[[RANK:.+]] = arith.constant 2 : index
// CHECK-NEXT: return %arg1, %[[RANK]]
func.func @shapes(%x: f32, %n: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %t = flow.tensor.splat %x : tensor<3x?xf32>{%n}
  %0 = tensor.dim %t, %c1 : tensor<3x?xf32>
  %1 = tensor.rank %t : tensor<3x?xf32>
  return %0, %1 : index, index
}
