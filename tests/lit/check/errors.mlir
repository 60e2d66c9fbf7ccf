// RUN: passlens-opt %s --split-input-file --verify-diagnostics

func.func @other_shape(%a: tensor<2xi32>) {
  // expected-error @+1 {{all of {lhs, value} have same type}}
  check.expect_eq_const(%a, dense<1> : tensor<3xi32>) : tensor<2xi32>
  return
}

// -----
func.func @inexact_integers(%a: tensor<2xi32>) {
  // expected-error @+1 {{operand #0 must be}}
  check.expect_almost_eq(%a, %a) : tensor<2xi32>
  return
}

// -----
func.func @negative_tolerance(%a: tensor<2xf32>) {
  // expected-error @+1 {{atol must be 0 or more}}
  check.expect_almost_eq(%a, %a, atol -1.0) : tensor<2xf32>
  return
}

// -----
func.func @unknown_tolerance(%a: tensor<2xf32>) {
  // expected-error @+1 {{expected `atol` or `rtol`}}
  check.expect_almost_eq(%a, %a, tol 1.0) : tensor<2xf32>
  return
}

// -----
func.func @true_float(%a: f32) {
  // expected-error @+1 {{operand #0 must be}}
  check.expect_true(%a) : f32
  return
}
