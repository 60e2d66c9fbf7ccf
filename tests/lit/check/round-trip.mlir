// RUN: passlens-opt %s | passlens-opt | FileCheck %s
// RUN: passlens-opt %s --mlir-print-op-generic | passlens-opt --emit-bytecode | passlens-opt | FileCheck %s

func.func @checks(%flag: i32, %t: tensor<2xf32>, %m: memref<?xi1>) {
  // CHECK: check.expect_true(%arg0) : i32
  check.expect_true(%flag) : i32
  // CHECK: check.expect_false(%arg0) : i32
  check.expect_false(%flag) : i32
  // CHECK: check.expect_all_true(%arg2) : memref<?xi1>
  check.expect_all_true(%m) : memref<?xi1>
  // CHECK: check.expect_eq(%arg0, %arg0) : i32
  check.expect_eq(%flag, %flag) : i32
  // CHECK: check.expect_eq_const(%arg1, dense<1.000000e+00> : tensor<2xf32>) : tensor<2xf32>
  check.expect_eq_const(%t, dense<1.0> : tensor<2xf32>) : tensor<2xf32>
  // CHECK: check.expect_almost_eq(%arg1, %arg1, atol 1.000000e-04) : tensor<2xf32>
  check.expect_almost_eq(%t, %t) : tensor<2xf32>
  // CHECK: check.expect_almost_eq(%arg1, %arg1, atol 1.000000e-04, rtol 5.000000e-01)
  check.expect_almost_eq(%t, %t, rtol 0.5) : tensor<2xf32>
  // CHECK: check.expect_almost_eq_const(%arg1, {{.*}}, atol 0.000000e+00, rtol 2.500000e-01)
  check.expect_almost_eq_const(%t, dense<1.0> : tensor<2xf32>, atol 0.0, rtol 0.25) : tensor<2xf32>
  return
}
