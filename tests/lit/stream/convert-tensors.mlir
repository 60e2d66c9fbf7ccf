// RUN: passlens-opt %s --split-input-file --verify-diagnostics --passlens-stream-initialize-globals \
// RUN:   --passlens-stream-convert-tensors --cse --canonicalize | FileCheck %s

// CHECK:      util.global private mutable @g : !stream.resource<*>
// CHECK-NEXT: util.global private mutable @g_extent0 : index
// CHECK:      util.initializer
// CHECK:        %[[FIRST:.*]] = stream.async.constant : !stream.resource<*>{%c8} = dense<[1, 2]>
// CHECK-NEXT:   util.global.store %[[FIRST]], @g
// CHECK-NEXT:   util.global.store %c2, @g_extent0
util.global private mutable @g : tensor<?xi32> = dense<[1, 2]> : tensor<2xi32>

// CHECK-LABEL: @signature(
// CHECK-SAME: %[[R:.*]]: !stream.resource<*> {user.note}, %[[N:.*]]: index, %[[FLAG:.*]]: i1 {user.flag}) -> (!stream.resource<*>, index)
// CHECK:        %[[CALL:.*]]:2 = call @signature(%[[R]], %[[N]], %[[FLAG]])
// CHECK:        arith.select %[[FLAG]], %[[CALL]]#0, %g : !stream.resource<*>
// CHECK-NEXT:   arith.select %[[FLAG]], %[[CALL]]#1, %g_extent0 : index
func.func @signature(%t: tensor<?xi32> {user.note}, %flag: i1 {user.flag}) -> tensor<?xi32> {
  %u = call @signature(%t, %flag) : (tensor<?xi32>, i1) -> tensor<?xi32>
  %g = util.global.load @g : tensor<?xi32>
  %v = arith.select %flag, %u, %g : tensor<?xi32>
  return %v : tensor<?xi32>
}

// CHECK-LABEL: @fills(
// CHECK:      stream.async.splat %{{.*}} : i8 -> !stream.resource<*>{%c5}
// CHECK:      stream.async.splat %{{.*}} : i16 -> !stream.resource<*>{%c10}
// CHECK:      %[[WIDE:.*]] = stream.builtin.splat.i64 %{{.*}} : i64 -> !stream.resource<*>{%c40}
// CHECK-NEXT: stream.builtin.fill.i64 %c4607182418800017408_i64, %[[WIDE]][%c8 to %c24 for %c16]
// No builtin is as wide as i128, so the host fills that.
// CHECK:      stream.async.alloca : !stream.resource<*>{%c80}
// CHECK:      linalg.fill {{.*}} memref<5xi128>
func.func @fills(%a: i1, %b: f16, %c: f64, %d: i128)
    -> (tensor<5xi1>, tensor<5xf16>, tensor<5xf64>, tensor<5xi128>) {
  %c1 = arith.constant 1 : index
  %ones = arith.constant dense<1.0> : tensor<2xf64>
  %0 = flow.tensor.splat %a : tensor<5xi1>
  %1 = flow.tensor.splat %b : tensor<5xf16>
  %2 = flow.tensor.splat %c : tensor<5xf64>
  %3 = flow.tensor.update %ones, %2[%c1] : tensor<2xf64> -> %2 as tensor<5xf64>
  %4 = flow.tensor.splat %d : tensor<5xi128>
  return %0, %1, %3, %4 : tensor<5xi1>, tensor<5xf16>, tensor<5xf64>, tensor<5xi128>
}

// CHECK-LABEL: @static_slice(
// CHECK-NOT:  cf.assert
// CHECK:      %[[PART:.*]] = stream.async.slice %arg0[%c52] : !stream.resource<*>{%c96} -> !stream.resource<*>{%c16}
// CHECK-NEXT: return %[[PART]]
func.func @static_slice(%t: tensor<4x6xf32>) -> tensor<2x2xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %part = flow.tensor.slice %t[%c2, %c1 for %c1, %c4] : tensor<4x6xf32> -> tensor<1x4xf32>
  %square = flow.tensor.reshape %part : tensor<1x4xf32> -> tensor<2x2xf32>
  return %square : tensor<2x2xf32>
}

// CHECK-LABEL: @host_reads(
// CHECK-NEXT: stream.resource.map %arg0
func.func @host_reads(%t: tensor<4xf32>, %i: index) -> f32 {
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %v = memref.load %m[%i] : memref<4xf32>
  return %v : f32
}

// CHECK-LABEL: @host_writes(
// CHECK-NEXT: %[[OWN:.*]] = stream.resource.make_writable %arg0
// CHECK-NOT:  memref.copy
// CHECK:      return %[[OWN]]
func.func @host_writes(%t: tensor<4xf32>, %i: index, %v: f32) -> tensor<4xf32> {
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  memref.store %v, %m[%i] : memref<4xf32>
  %u = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  return %u : tensor<4xf32>
}

// CHECK-LABEL: @view_escapes(
// CHECK-NEXT: %[[COPY:.*]] = memref.alloc()
// CHECK:      memref.copy
// CHECK-NEXT: return %[[COPY]]
func.func @view_escapes(%t: tensor<4xf32>) -> memref<4xf32> {
  %m = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>
  return %m : memref<4xf32>
}

// -----

func.func @not_flow(%t: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{'arith.negf' op cannot be compiled with these tensors}}
  %u = arith.negf %t : tensor<4xf32>
  return %u : tensor<4xf32>
}

// -----

// expected-error @+1 {{is too large to address}}
func.func @huge(%t: tensor<4611686018427387904xf32>) { return }

// -----

// expected-error @+1 {{@declared has no body, so it cannot take or return tensors}}
func.func private @declared(tensor<4xf32>)
