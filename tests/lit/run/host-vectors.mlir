// RUN: split-file %s %t
// RUN: passlens run %t/rows.mlir --input=3x3xi32=1,2,3,4,5,6,7,8,9 --input=1 | FileCheck %t/rows.mlir
// RUN: passlens run %t/atomics.mlir --input=f32=3 --input=2 | FileCheck %t/atomics.mlir
// RUN: %{status} 1 passlens run %t/scalable.mlir 2>&1 | FileCheck %t/scalable.mlir

//--- rows.mlir
func.func @main(%m: memref<3x3xi32>, %i: index) {
  %c0 = arith.constant 0 : index
  // CHECK: ( ( 5, 6 ), ( 8, 9 ) )
  %v = vector.load %m[%i, %i] : memref<3x3xi32>, vector<2x2xi32>
  vector.print %v : vector<2x2xi32>
  // CHECK-NEXT: ( 8, 9 )
  %row = vector.extract %v[%i] : vector<2xi32> from vector<2x2xi32>
  vector.print %row : vector<2xi32>
  // CHECK-NEXT: ( ( 5, 6 ), ( 8, 5 ) )
  %first = vector.extract %v[0, 0] : i32 from vector<2x2xi32>
  %w = vector.insert %first, %v[%i, %i] : i32 into vector<2x2xi32>
  vector.print %w : vector<2x2xi32>
  // CHECK-NEXT: ( ( 1, 6 ), ( 8, 5 ) )
  %mask = arith.constant dense<[[true, false], [false, true]]> : vector<2x2xi1>
  %masked = vector.maskedload %m[%c0, %c0], %mask, %v
      : memref<3x3xi32>, vector<2x2xi1>, vector<2x2xi32> into vector<2x2xi32>
  vector.print %masked : vector<2x2xi32>

  // CHECK-NEXT: 3x3xi32=[5 6 5][8 1 6][9 8 5]
  vector.store %v, %m[%c0, %c0] : memref<3x3xi32>, vector<2x2xi32>
  vector.maskedstore %m[%i, %i], %mask, %masked : memref<3x3xi32>, vector<2x2xi1>, vector<2x2xi32>
  %at = arith.constant dense<[[2, 0], [0, 6]]> : vector<2x2xi32>
  vector.scatter %m[%c0, %c0][%at], %mask, %v
      : memref<3x3xi32>, vector<2x2xi32>, vector<2x2xi1>, vector<2x2xi32>
  return
}

//--- atomics.mlir
// CHECK: result[0]: f32=3
// CHECK: result[1]: f32=6
// CHECK: result[2]: f32=4
func.func @main(%m: memref<f32>, %x: f32) -> (f32, f32, f32) {
  %0 = memref.atomic_rmw mulf %x, %m[] : (f32, memref<f32>) -> f32
  %1 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    %less = arith.subf %old, %x : f32
    memref.atomic_yield %less : f32
  }
  %2 = memref.load %m[] : memref<f32>
  return %0, %1, %2 : f32, f32, f32
}

//--- scalable.mlir
func.func @main() -> index {
  // CHECK: scalable.mlir:[[@LINE+1]]:8: error: 'vector.vscale' op needs scalable vectors
  %0 = vector.vscale
  return %0 : index
}
