// RUN: passlens-opt %s --passlens-flatten-accesses | FileCheck %s

// CHECK-LABEL: func.func @copy
// CHECK: scf.parallel (%[[I:[^,]*]]) = (%c0) to (%c49)
// CHECK:   memref.load %{{.*}}[%[[I]]] : memref<49xf32>
func.func @copy(%a: memref<7x7xf32>, %b: memref<7x7xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c7, %c7) step (%c1, %c1) {
    %x = memref.load %a[%i, %j] : memref<7x7xf32>
    memref.store %x, %b[%i, %j] : memref<7x7xf32>
  }
  return
}

// CHECK-LABEL: func.func @transpose
// CHECK: scf.parallel {{.*}} to (%c7, %c7)
func.func @transpose(%a: memref<7x7xf32>, %b: memref<7x7xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c7, %c7) step (%c1, %c1) {
    %x = memref.load %a[%j, %i] : memref<7x7xf32>
    memref.store %x, %b[%i, %j] : memref<7x7xf32>
  }
  return
}
