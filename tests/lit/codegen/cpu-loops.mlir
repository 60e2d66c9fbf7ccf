// RUN: passlens-opt %s --passlens-flatten-accesses --passlens-cpu-tile-loops=vector-bytes=32 \
// RUN:   --passlens-cpu-pack-operands --passlens-cpu-vectorize-loops \
// RUN:   --passlens-cpu-unroll-and-jam --passlens-cpu-distribute-loops | FileCheck %s

// A panel of the right operand is packed, and several rows accumulate in vector registers.
// CHECK-LABEL: func.func @matmul
// CHECK-SAME: kernel.workgroups = {{[1-9][0-9]+}}
// CHECK: %[[PANEL:.*]] = memref.alloc
// CHECK: vector.store {{.*}} %[[PANEL]]
// CHECK: scf.for {{.*}} -> (vector<[[LANES:[0-9]+]]xf32>, vector<[[LANES]]xf32>,
// CHECK:   vector.load %[[PANEL]]
// CHECK: memref.dealloc %[[PANEL]]
func.func @matmul(%a: memref<256x256xf32>, %b: memref<256x256xf32>, %c: memref<256x256xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 256 : index
  %zero = arith.constant 0.0 : f32
  scf.parallel (%i, %j) = (%c0, %c0) to (%n, %n) step (%c1, %c1) {
    %sum = scf.for %k = %c0 to %n step %c1 iter_args(%partial = %zero) -> f32 {
      %x = memref.load %a[%i, %k] : memref<256x256xf32>
      %y = memref.load %b[%k, %j] : memref<256x256xf32>
      %product = arith.mulf %x, %y : f32
      %next = arith.addf %partial, %product : f32
      scf.yield %next : f32
    }
    memref.store %sum, %c[%i, %j] : memref<256x256xf32>
  }
  return
}

// Only a sum that may be reordered is vectorized along its length.
// CHECK-LABEL: func.func @unordered_sum
// CHECK: vector.reduction <add>
func.func @unordered_sum(%a: memref<1001xf32>, %out: memref<1xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1001 : index
  %zero = arith.constant 0.0 : f32
  scf.parallel (%i) = (%c0) to (%c1) step (%c1) {
    %sum = scf.for %k = %c0 to %n step %c1 iter_args(%partial = %zero) -> f32 {
      %x = memref.load %a[%k] : memref<1001xf32>
      %next = arith.addf %partial, %x fastmath<reassoc> : f32
      scf.yield %next : f32
    }
    memref.store %sum, %out[%i] : memref<1xf32>
  }
  return
}

// CHECK-LABEL: func.func @ordered_sum
// CHECK-NOT: vector
func.func @ordered_sum(%a: memref<1001xf32>, %out: memref<1xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1001 : index
  %zero = arith.constant 0.0 : f32
  scf.parallel (%i) = (%c0) to (%c1) step (%c1) {
    %sum = scf.for %k = %c0 to %n step %c1 iter_args(%partial = %zero) -> f32 {
      %x = memref.load %a[%k] : memref<1001xf32>
      %next = arith.addf %partial, %x : f32
      scf.yield %next : f32
    }
    memref.store %sum, %out[%i] : memref<1xf32>
  }
  return
}

// Overlapping tiles would add twice, so a loop that updates its buffer is left alone.
// CHECK-LABEL: func.func @updates_in_place
// CHECK-SAME: kernel.workgroups = 1 :
// CHECK-NOT: vector
func.func @updates_in_place(%a: memref<100001xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 100001 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %x = memref.load %a[%i] : memref<100001xf32>
    %twice = arith.addf %x, %x : f32
    memref.store %twice, %a[%i] : memref<100001xf32>
  }
  return
}
