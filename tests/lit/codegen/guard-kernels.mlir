// RUN: passlens-opt %s --passlens-guard-kernels | FileCheck %s

// CHECK-LABEL: func.func @static
// CHECK-NOT: cf.assert
func.func @static(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %sum = linalg.add ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %sum : tensor<4xf32>
}

// CHECK-LABEL: func.func @dynamic
// CHECK: cf.assert {{.*}} "the operands' shapes do not match"
// CHECK-NOT: cf.assert
// CHECK: linalg.add
func.func @dynamic(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %sum = linalg.add ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  return %sum : tensor<?xf32>
}

// CHECK-LABEL: func.func @index
// CHECK: %[[INSIDE:.*]] = arith.cmpi ult, %arg1, %c4
// CHECK: cf.assert %[[INSIDE]], "an index is outside the tensor"
func.func @index(%a: tensor<4xf32>, %i: index) -> f32 {
  %element = tensor.extract %a[%i] : tensor<4xf32>
  return %element : f32
}
