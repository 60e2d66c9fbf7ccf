// RUN: passlens-opt %s --passlens-lower-math | FileCheck %s

// CHECK-LABEL: func.func @vector_exp
// CHECK-NOT: math.exp
// CHECK: math.fma
func.func @vector_exp(%x: vector<8xf32>) -> vector<8xf32> {
  %y = math.exp %x : vector<8xf32>
  return %y : vector<8xf32>
}

// CHECK-LABEL: func.func @exact
// CHECK: math.exp %arg0 : f64
// CHECK: call @log1p
func.func @exact(%x: f64) -> f64 {
  %y = math.exp %x : f64
  %z = math.log1p %y : f64
  return %z : f64
}

// CHECK-LABEL: func.func @square
// CHECK: arith.mulf %arg0, %arg0
func.func @square(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %y = math.powf %x, %two : f32
  return %y : f32
}
