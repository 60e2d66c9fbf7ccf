// RUN: passlens-opt %s --passlens-stream-view-in-loops | FileCheck %s

!t = tensor<4xf32>

// CHECK-LABEL: @only_reads(
// CHECK-NEXT: %[[VIEW:.*]] = bufferization.to_buffer %arg0 read_only
// CHECK-NEXT: scf.for
// CHECK:        cf.assert
// CHECK-NEXT:   memref.load %[[VIEW]]
func.func @only_reads(%t: !t, %first: index, %n: index, %v: f32) -> f32 {
  %sum = scf.for %i = %first to %n step %n iter_args(%so_far = %v) -> f32 {
    %element = flow.tensor.load %t[%i] : !t
    %next = arith.addf %so_far, %element : f32
    scf.yield %next : f32
  }
  return %sum : f32
}

// CHECK-LABEL: @nest(
// CHECK-NEXT: %[[VIEW:.*]] = bufferization.to_buffer %arg0 : tensor<4xf32>
// CHECK-NOT:  tensor<
// CHECK:      scf.while
// CHECK-NOT:  tensor<
// CHECK:      memref.store %{{.*}}, %[[VIEW]]
// CHECK-NOT:  tensor<
// CHECK:      %[[DONE:.*]] = bufferization.to_tensor %[[VIEW]]
// CHECK-NEXT: return %[[DONE]]
func.func @nest(%t: !t, %first: index, %n: index, %v: f32, %flag: i1) -> !t {
  %last = scf.for %i = %first to %n step %n iter_args(%a = %t) -> !t {
    %unused, %e = scf.while (%b = %a) : (!t) -> (f32, !t) {
      %x = flow.tensor.load %b[%i] : !t
      %more = arith.cmpf olt, %x, %v : f32
      scf.condition(%more) %x, %b : f32, !t
    } do {
    ^bb0(%x: f32, %c: !t):
      %d = scf.if %flag -> !t {
        %changed = flow.tensor.store %v, %c[%i] : !t
        scf.yield %changed : !t
      } else {
        scf.yield %c : !t
      }
      scf.yield %d : !t
    }
    scf.yield %e : !t
  }
  return %last : !t
}

// The load must see the version from before the store.
// CHECK-LABEL: @old_version(
// CHECK-NOT:  memref
// CHECK:      return
func.func @old_version(%t: !t, %first: index, %n: index, %v: f32) -> (!t, f32) {
  %last:2 = scf.for %i = %first to %n step %n iter_args(%a = %t, %x = %v) -> (!t, f32) {
    %b = flow.tensor.store %x, %a[%i] : !t
    %old = flow.tensor.load %a[%i] : !t
    scf.yield %b, %old : !t, f32
  }
  return %last#0, %last#1 : !t, f32
}

// CHECK-LABEL: @swapped(
// CHECK-NOT:  memref
// CHECK:      return
func.func @swapped(%t: !t, %u: !t, %first: index, %n: index, %v: f32) -> !t {
  %last:2 = scf.for %i = %first to %n step %n iter_args(%a = %t, %b = %u) -> (!t, !t) {
    %c = flow.tensor.store %v, %a[%i] : !t
    scf.yield %b, %c : !t, !t
  }
  return %last#0 : !t
}
