// RUN: passlens-opt %s --iree-dispatch-creation-convert-tensor-to-flow | FileCheck %s

!in = !flow.dispatch.tensor<readonly:tensor<6x40xf32>>
!out = !flow.dispatch.tensor<writeonly:tensor<3xf32>>
!io = !flow.dispatch.tensor<readwrite:tensor<8xf32>>

// CHECK-LABEL: @strided_load
// CHECK: %[[PART:.+]] = flow.dispatch.tensor.load %{{.+}}, offsets = [5, 7], sizes = [1, 3], strides = [1, 6] : {{.*}} -> tensor<3xf32>
// CHECK-NEXT: flow.dispatch.tensor.store %[[PART]]
func.func @strided_load(%t: tensor<6x40xf32>) -> tensor<3xf32> {
  %0 = flow.dispatch.workgroups(%t) : (tensor<6x40xf32>) -> tensor<3xf32> = (%in: !in, %out: !out) {
    %row = flow.dispatch.tensor.load %in, offsets = [5, 1], sizes = [1, 12], strides = [1, 3] : !in -> tensor<12xf32>
    %part = tensor.extract_slice %row[2] [3] [2] : tensor<12xf32> to tensor<3xf32>
    flow.dispatch.tensor.store %part, %out, offsets = [0], sizes = [3], strides = [1] : tensor<3xf32> -> !out
    flow.return
  }
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: @read_stays_before_store
// CHECK: %[[OLD:.+]] = flow.dispatch.tensor.load %{{.+}}, offsets = [0], sizes = [8]
// CHECK: flow.dispatch.tensor.store
// CHECK: tensor.extract_slice %[[OLD]]
func.func @read_stays_before_store(%t: tensor<8xf32>) -> tensor<8xf32> {
  %0 = flow.dispatch.workgroups(%t) : (tensor<8xf32>) -> %t = (%io: !io) {
    %zeros = arith.constant dense<0.0> : tensor<8xf32>
    %old = flow.dispatch.tensor.load %io, offsets = [0], sizes = [8], strides = [1] : !io -> tensor<8xf32>
    flow.dispatch.tensor.store %zeros, %io, offsets = [0], sizes = [8], strides = [1] : tensor<8xf32> -> !io
    %part = tensor.extract_slice %old[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
    flow.dispatch.tensor.store %part, %io, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !io
    flow.return
  }
  return %0 : tensor<8xf32>
}

// The first half is copied to the second, so all of it must be stored.
// CHECK-LABEL: @other_window
// CHECK: %[[NEW:.+]] = tensor.insert_slice
// CHECK: flow.dispatch.tensor.store %[[NEW]], %{{.+}}, offsets = [4], sizes = [4]
func.func @other_window(%t: tensor<8xf32>) -> tensor<8xf32> {
  %0 = flow.dispatch.workgroups(%t) : (tensor<8xf32>) -> %t = (%io: !io) {
    %zeros = arith.constant dense<0.0> : tensor<2xf32>
    %old = flow.dispatch.tensor.load %io, offsets = [0], sizes = [4], strides = [1] : !io -> tensor<4xf32>
    %new = tensor.insert_slice %zeros into %old[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
    flow.dispatch.tensor.store %new, %io, offsets = [4], sizes = [4], strides = [1] : tensor<4xf32> -> !io
    flow.return
  }
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: @same_window
// CHECK-NOT: flow.dispatch.tensor.load
// CHECK: flow.dispatch.tensor.store %cst, %{{.+}}, offsets = [3], sizes = [2], strides = [4]
func.func @same_window(%t: tensor<8xf32>) -> tensor<8xf32> {
  %0 = flow.dispatch.workgroups(%t) : (tensor<8xf32>) -> %t = (%io: !io) {
    %zeros = arith.constant dense<0.0> : tensor<2xf32>
    %old = flow.dispatch.tensor.load %io, offsets = [1], sizes = [4], strides = [2] : !io -> tensor<4xf32>
    %new = tensor.insert_slice %zeros into %old[1] [2] [2] : tensor<2xf32> into tensor<4xf32>
    flow.dispatch.tensor.store %new, %io, offsets = [1], sizes = [4], strides = [2] : tensor<4xf32> -> !io
    flow.return
  }
  return %0 : tensor<8xf32>
}
