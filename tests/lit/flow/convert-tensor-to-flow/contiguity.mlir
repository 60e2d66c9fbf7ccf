// RUN: passlens-opt %s --iree-dispatch-creation-convert-tensor-to-flow | FileCheck %s

!t = tensor<7x5x4xf32>

// CHECK-LABEL: @rows
// CHECK: %[[SLICE:.+]] = flow.tensor.slice %arg0[%arg1, %c1, %c0 for %c1, %arg2, %c4] : tensor<7x5x4xf32> -> tensor<1x?x4xf32>{%arg2}
// CHECK: flow.tensor.reshape %[[SLICE]] : tensor<1x?x4xf32>{%arg2} -> tensor<?x4xf32>{%arg2}
util.func @rows(%t: !t, %i: index, %n: index) -> tensor<?x4xf32> {
  %0 = tensor.extract_slice %t[%i, 1, 0] [1, %n, 4] [1, 1, 1] : !t to tensor<?x4xf32>
  util.return %0 : tensor<?x4xf32>
}

// CHECK-LABEL: @part_of_a_row
// CHECK: %[[PART:.+]] = flow.tensor.reshape %arg1 : tensor<2xf32> -> tensor<1x1x2xf32>
// CHECK: flow.tensor.update %[[PART]], %arg0[%c6, %c2, %c1]
func.func @part_of_a_row(%t: !t, %part: tensor<2xf32>) -> !t {
  %0 = tensor.insert_slice %part into %t[6, 2, 1] [1, 1, 2] [1, 1, 1] : tensor<2xf32> into !t
  return %0 : !t
}

// CHECK-LABEL: @scattered
// CHECK-NOT: flow.tensor.slice
// CHECK-COUNT-5: flow.dispatch.workgroups
func.func @scattered(%t: !t, %wide: tensor<7x?xf32>, %n: index)
    -> (tensor<2x3x4xf32>, tensor<7x5x3xf32>, tensor<2x5x4xf32>, tensor<2x5x4xf32>, tensor<2x?xf32>) {
  %c0 = arith.constant 0 : index
  %two_partial = tensor.extract_slice %t[0, 0, 0] [2, 3, 4] [1, 1, 1] : !t to tensor<2x3x4xf32>
  %narrow = tensor.extract_slice %t[0, 0, 0] [7, 5, 3] [1, 1, 1] : !t to tensor<7x5x3xf32>
  %strided = tensor.extract_slice %t[0, 0, 0] [2, 5, 4] [2, 1, 1] : !t to tensor<2x5x4xf32>
  %not_literal = tensor.extract_slice %t[0, 0, %c0] [2, 5, 4] [1, 1, 1] : !t to tensor<2x5x4xf32>
  %dynamic = tensor.extract_slice %wide[0, 0] [2, %n] [1, 1] : tensor<7x?xf32> to tensor<2x?xf32>
  return %two_partial, %narrow, %strided, %not_literal, %dynamic
      : tensor<2x3x4xf32>, tensor<7x5x3xf32>, tensor<2x5x4xf32>, tensor<2x5x4xf32>, tensor<2x?xf32>
}

// The kernel reads the offset, so the host does not wait for it.
// CHECK-LABEL: @offset_on_device
// CHECK-NOT: flow.tensor.load
// CHECK: flow.dispatch.workgroups(%arg1, %arg0)
// CHECK: tensor.extract
// CHECK: arith.index_cast
func.func @offset_on_device(%t: tensor<8xf32>, %where: tensor<i32>) -> tensor<2xf32> {
  %word = tensor.extract %where[] : tensor<i32>
  %i = arith.index_cast %word : i32 to index
  %0 = tensor.extract_slice %t[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @loop_bounds
// CHECK: scf.for
// CHECK-NEXT: flow.tensor.update
// CHECK: scf.for
// CHECK-NEXT: flow.dispatch.workgroups
func.func @loop_bounds(%t: tensor<8xf32>, %one: tensor<1xf32>, %n: index, %count: tensor<index>)
    -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t) -> tensor<8xf32> {
    %next = tensor.insert_slice %one into %a[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  %m = tensor.extract %count[] : tensor<index>
  %1 = scf.for %i = %c0 to %m step %c1 iter_args(%a = %0) -> tensor<8xf32> {
    %next = tensor.insert_slice %one into %a[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %1 : tensor<8xf32>
}
