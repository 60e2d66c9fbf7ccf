// RUN: %{status} 1 passlens run %s --tests > %t.out 2> %t.err
// RUN: FileCheck %s --check-prefix=OUT < %t.out
// RUN: FileCheck %s < %t.err
// OUT: PASS @passes
// OUT-NEXT: FAIL @carries_on
// OUT-NEXT: FAIL @stops
// OUT-NEXT: FAIL @endless
// OUT-NEXT: 1 of 4 tests passed, with 1012 checks

func.func @passes() {
  %x = util.unfoldable_constant dense<[1.0, 0x7FC00000, 0x7F800000]> : tensor<3xf32>
  check.expect_almost_eq_const(%x, dense<[1.00005, 0x7FC00000, 0x7F800000]> : tensor<3xf32>) : tensor<3xf32>
  check.expect_almost_eq_const(%x, dense<[1.05, 0x7FC00000, 0x7F800000]> : tensor<3xf32>, rtol 0.1) : tensor<3xf32>
  check.expect_eq(%x, %x) : tensor<3xf32>
  %one = util.unfoldable_constant 1 : i32
  check.expect_true(%one) : i32
  %flags = util.unfoldable_constant dense<true> : tensor<2xi1>
  check.expect_all_true(%flags) : tensor<2xi1>
  return
}

func.func @carries_on() {
  %x = util.unfoldable_constant dense<[[1, 2], [0, 4]]> : tensor<2x2xi16>
  // CHECK: checks.mlir:[[#@LINE+1]]:3: check.expect_eq failed: element [1, 0] is 0, but should be 3; 1 of 4 elements is wrong
  check.expect_eq_const(%x, dense<[[1, 2], [3, 4]]> : tensor<2x2xi16>) : tensor<2x2xi16>
  // CHECK-NEXT: check.expect_all_true failed: element [1, 0] is 0, but should be nonzero
  check.expect_all_true(%x) : tensor<2x2xi16>
  %one = util.unfoldable_constant 1 : i32
  // CHECK-NEXT: check.expect_false failed: the value is 1, but should be 0
  check.expect_false(%one) : i32
  %nan = util.unfoldable_constant dense<0x7E00> : tensor<f16>
  // CHECK-NEXT: check.expect_almost_eq failed: the value is nan, but should be 0
  check.expect_almost_eq_const(%nan, dense<0.0> : tensor<f16>, atol 1.0e9) : tensor<f16>
  %big = util.unfoldable_constant dense<1.0e30> : tensor<f32>
  // CHECK-NEXT: the value is 1e+30, but should be inf
  check.expect_almost_eq_const(%big, dense<0x7F800000> : tensor<f32>, rtol 1.0) : tensor<f32>
  %two = flow.tensor.dynamic_constant dense<1> : tensor<2xi32> -> tensor<?xi32>
  %three = flow.tensor.dynamic_constant dense<1> : tensor<3xi32> -> tensor<?xi32>
  // CHECK-NEXT: the value is a 2xi32, but should be a 3xi32
  check.expect_eq(%two, %three) : tensor<?xi32>
  return
}

func.func @stops() {
  %false = util.unfoldable_constant false
  check.expect_false(%false) : i1
  // CHECK-NEXT: checks.mlir:[[#@LINE+1]]:3: assertion failed: enough
  cf.assert %false, "enough"
  check.expect_true(%false) : i1
  return
}

// CHECK: 906 more checks failed
func.func @endless() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1000 = arith.constant 1000 : index
  scf.for %i = %c0 to %c1000 step %c1 {
    check.expect_false(%c1) : index
  }
  return
}

func.func @not_a_test(%x: i32) {
  check.expect_true(%x) : i32
  return
}
