// RUN: passlens-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @constants
// CHECK-DAG: %[[LOADED:.+]] = arith.constant 4 : i32
// CHECK-DAG: %[[STORED:.+]] = arith.constant dense<{{\[}}[1, 4], [3, 4]]>
// CHECK-DAG: %[[SLICED:.+]] = arith.constant dense<{{\[}}[3, 4]]>
// CHECK-DAG: %[[UPDATED:.+]] = arith.constant dense<{{\[}}[3, 4], [3, 4]]>
// CHECK: return %[[LOADED]], %[[STORED]], %[[SLICED]], %[[UPDATED]]
func.func @constants() -> (i32, tensor<2x2xi32>, tensor<1x2xi32>, tensor<2x2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %0 = flow.tensor.load %t[%c1, %c1] : tensor<2x2xi32>
  %1 = flow.tensor.store %0, %t[%c0, %c1] : tensor<2x2xi32>
  %2 = flow.tensor.slice %t[%c1, %c0 for %c1, %c2] : tensor<2x2xi32> -> tensor<1x2xi32>
  %3 = flow.tensor.update %2, %t[%c0, %c0] : tensor<1x2xi32> -> %t as tensor<2x2xi32>
  return %0, %1, %2, %3 : i32, tensor<2x2xi32>, tensor<1x2xi32>, tensor<2x2xi32>
}

// CHECK-LABEL: @out_of_bounds
// CHECK: flow.tensor.load
// CHECK: flow.tensor.store
// CHECK: flow.tensor.slice
// CHECK: flow.tensor.update
func.func @out_of_bounds() -> (i32, tensor<3xi32>, tensor<2xi32>, tensor<3xi32>) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %minus = arith.constant -1 : index
  %nine = arith.constant 9 : i32
  %t = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %pair = arith.constant dense<[7, 8]> : tensor<2xi32>
  %0 = flow.tensor.load %t[%c3] : tensor<3xi32>
  %1 = flow.tensor.store %nine, %t[%minus] : tensor<3xi32>
  %2 = flow.tensor.slice %t[%c2 for %c2] : tensor<3xi32> -> tensor<2xi32>
  %3 = flow.tensor.update %pair, %t[%c2] : tensor<2xi32> -> %t as tensor<3xi32>
  return %0, %1, %2, %3 : i32, tensor<3xi32>, tensor<2xi32>, tensor<3xi32>
}

// CHECK-LABEL: @whole_update
// CHECK-NEXT: return %arg0
func.func @whole_update(%new: tensor<4xf32>, %old: tensor<4xf32>, %i: index) -> tensor<4xf32> {
  %0 = flow.tensor.update %new, %old[%i] : tensor<4xf32> -> %old as tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @one_differing_extent
// CHECK-NEXT: return %arg0
func.func @one_differing_extent(%t: tensor<?x4xf32>, %a: index, %b: index) -> tensor<?x4xf32> {
  %0 = flow.tensor.reshape %t : tensor<?x4xf32>{%a} -> tensor<?x4xf32>{%b}
  return %0 : tensor<?x4xf32>
}

// If %n is 0, then %a and %b may really differ.
// CHECK-LABEL: @other_extent_may_be_zero
// CHECK-NEXT: flow.tensor.reshape
func.func @other_extent_may_be_zero(%t: tensor<?x?xf32>, %n: index, %a: index, %b: index)
    -> tensor<?x?xf32> {
  %0 = flow.tensor.reshape %t : tensor<?x?xf32>{%n, %a} -> tensor<?x?xf32>{%n, %b}
  return %0 : tensor<?x?xf32>
}
