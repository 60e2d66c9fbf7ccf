// RUN: passlens-opt %s --passlens-pipeline='to=flow' --split-input-file --verify-diagnostics \
// RUN:   --allow-unregistered-dialect

func.func @foreign(%t: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{'stablehlo.abs' op cannot be compiled, as passlens does not have it; lower 'stablehlo' to linalg or TOSA}}
  %0 = "stablehlo.abs"(%t) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "stablehlo.abs"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// -----
// expected-error @+1 {{cannot be compiled with 'tensor<*xf32>'; give the tensor a rank}}
func.func @unranked(%t: tensor<*xf32>) -> tensor<*xf32> {
  return %t : tensor<*xf32>
}

// -----
// expected-error @+1 {{convert its elements to integers, floats or complex numbers}}
func.func @vector_elements(%t: tensor<2xvector<4xf32>>) {
  return
}

// -----
#sparse = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
// expected-error @+1 {{use a dense tensor}}
func.func @sparse(%t: tensor<8xf32, #sparse>) {
  return
}

// -----
// expected-error @+1 {{has no data in this module; give it a dense or dense_resource value}}
ml_program.global private @weights(#ml_program.extern<tensor<4xf32>>) : tensor<4xf32>

// -----
func.func @custom(%t: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{'tosa.custom' op cannot be compiled, as MLIR has no lowering for it}}
  %0 = tosa.custom %t {operator_name = "a", domain_name = "b", implementation_attrs = ""}
      : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
