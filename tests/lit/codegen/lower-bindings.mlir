// RUN: passlens-opt %s --passlens-lower-bindings --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @window
// CHECK-SAME: (%[[IN:.*]]: memref<?xi8>, %[[N:.*]]: index, %[[OUT:.*]]: memref<?xi8>)
// CHECK: %[[VIEW:.*]] = memref.view %[[IN]][%{{.*}}][%[[N]]] : memref<?xi8> to memref<?x8xf32>
// CHECK: %[[WHOLE:.*]] = bufferization.to_tensor %[[VIEW]]
// CHECK: %[[ROW:.*]] = tensor.extract_slice %[[WHOLE]][2, 0] [1, 4] [1, 2]
// CHECK: bufferization.materialize_in_destination %[[ROW]]
func.func @window(%in: !stream.binding, %n: index, %out: !stream.binding) {
  %c0 = arith.constant 0 : index
  %a = stream.binding.subspan %in[%c0] : !stream.binding -> !flow.dispatch.tensor<readonly:tensor<?x8xf32>>{%n}
  %b = stream.binding.subspan %out[%c0] : !stream.binding -> !flow.dispatch.tensor<writeonly:tensor<4xf32>>
  %row = flow.dispatch.tensor.load %a, offsets = [2, 0], sizes = [1, 4], strides = [1, 2]
      : !flow.dispatch.tensor<readonly:tensor<?x8xf32>>{%n} -> tensor<4xf32>
  flow.dispatch.tensor.store %row, %b, offsets = [0], sizes = [4], strides = [1]
      : tensor<4xf32> -> !flow.dispatch.tensor<writeonly:tensor<4xf32>>
  return
}

// -----

// CHECK-LABEL: func.func @booleans_take_a_byte
// CHECK: memref.view {{.*}} to memref<4xi8>
// CHECK: arith.extui
func.func @booleans_take_a_byte(%out: !stream.binding) {
  %c0 = arith.constant 0 : index
  %flags = arith.constant dense<[true, false, true, true]> : tensor<4xi1>
  %b = stream.binding.subspan %out[%c0] : !stream.binding -> !flow.dispatch.tensor<writeonly:tensor<4xi1>>
  flow.dispatch.tensor.store %flags, %b, offsets = [0], sizes = [4], strides = [1]
      : tensor<4xi1> -> !flow.dispatch.tensor<writeonly:tensor<4xi1>>
  return
}

// -----

func.func @splits_its_own_work() -> index {
  // expected-error @+1 {{a kernel cannot split its own work}}
  %id = flow.dispatch.workgroup.id[0] : index
  return %id : index
}
