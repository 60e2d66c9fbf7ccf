// The manual's `model.mlir`. It has a cast to fold, a call to inline and the constant that
// test-miscompile changes.
func.func private @weights() -> tensor<8x8xf32> {
  %weight = arith.constant 0.75 : f32
  %empty = tensor.empty() : tensor<8x8xf32>
  %weights = linalg.fill ins(%weight : f32) outs(%empty : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %weights : tensor<8x8xf32>
}

func.func @main(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %weights = call @weights() : () -> tensor<8x8xf32>
  %rows = tensor.cast %x : tensor<4x8xf32> to tensor<?x8xf32>
  %product = linalg.matmul ins(%rows, %weights : tensor<?x8xf32>, tensor<8x8xf32>)
                           outs(%x : tensor<4x8xf32>) -> tensor<4x8xf32>
  %squares = arith.mulf %product, %product : tensor<4x8xf32>
  return %squares : tensor<4x8xf32>
}
