// RUN: passlens-opt %s --pass-pipeline='builtin.module(func.func(passlens-emit-loops),passlens-bufferize-remainder)' --split-input-file | FileCheck %s

// The fill, the matmul and the activation share one loop, with no buffer between them.
// CHECK-LABEL: func.func @layer
// CHECK-NOT: memref.alloc
// CHECK: scf.parallel (%[[I:.*]], %[[J:.*]]) =
// CHECK:   %[[SUM:.*]] = scf.for %[[K:.*]] = %c0 to %c500 step %c1 iter_args
// CHECK:     memref.load %arg0[%[[I]], %[[K]]]
// CHECK:     memref.load %arg1[%[[K]], %[[J]]]
// CHECK:     arith.addf {{.*}} fastmath<reassoc,contract>
// CHECK:   %[[ACTIVE:.*]] = math.tanh %[[SUM]]
// CHECK:   memref.store %[[ACTIVE]], %arg2[%[[I]], %[[J]]]
func.func @layer(%a: memref<3x500xf32>, %b: memref<500x7xf32>, %out: memref<3x7xf32>) {
  %zero = arith.constant 0.0 : f32
  %x = bufferization.to_tensor %a restrict : memref<3x500xf32> to tensor<3x500xf32>
  %y = bufferization.to_tensor %b restrict : memref<500x7xf32> to tensor<500x7xf32>
  %empty = tensor.empty() : tensor<3x7xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<3x7xf32>) -> tensor<3x7xf32>
  %product = linalg.matmul ins(%x, %y : tensor<3x500xf32>, tensor<500x7xf32>) outs(%zeros : tensor<3x7xf32>) -> tensor<3x7xf32>
  %active = linalg.tanh ins(%product : tensor<3x7xf32>) outs(%empty : tensor<3x7xf32>) -> tensor<3x7xf32>
  bufferization.materialize_in_destination %active in writable %out : (tensor<3x7xf32>, memref<3x7xf32>) -> ()
  return
}

// -----

// A loop that read and wrote the buffer at once would see its own results.
// CHECK-LABEL: func.func @transposes_in_place
// CHECK: memref.alloc
// CHECK: memref.dealloc
func.func @transposes_in_place(%buffer: memref<4x4xf32>) {
  %x = bufferization.to_tensor %buffer restrict : memref<4x4xf32> to tensor<4x4xf32>
  %empty = tensor.empty() : tensor<4x4xf32>
  %turned = linalg.transpose ins(%x : tensor<4x4xf32>) outs(%empty : tensor<4x4xf32>) permutation = [1, 0]
  bufferization.materialize_in_destination %turned in writable %buffer : (tensor<4x4xf32>, memref<4x4xf32>) -> ()
  return
}

// -----

// CHECK-LABEL: func.func @unknown_producer
// CHECK: %[[COPY:.*]] = memref.alloc
// CHECK: memref.store %arg1, %[[COPY]]
// CHECK: scf.parallel
// CHECK:   memref.load %[[COPY]]
func.func @unknown_producer(%a: memref<4xf32>, %value: f32, %i: index, %out: memref<4xf32>) {
  %x = bufferization.to_tensor %a restrict : memref<4xf32> to tensor<4xf32>
  %changed = tensor.insert %value into %x[%i] : tensor<4xf32>
  bufferization.materialize_in_destination %changed in writable %out : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}
