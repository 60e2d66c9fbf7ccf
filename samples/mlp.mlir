// A two-layer perceptron, to follow a matmul from linalg to vector code on several threads.
//
// The flow phase fuses each bias and the ReLU into a matmul. The codegen phase then turns each
// kernel into loops, tiles them, packs the weights, vectorizes, unrolls and shares out the tiles.
//
//   passlens run samples/mlp.mlir --random-inputs

func.func @mlp(%x: tensor<64x128xf32>,
               %w1: tensor<128x256xf32>, %b1: tensor<256xf32>,
               %w2: tensor<256x10xf32>, %b2: tensor<10xf32>) -> tensor<64x10xf32> {
  // hidden = relu(x * w1 + b1). A matmul adds to its `outs`, so that starts as the bias.
  %empty1 = tensor.empty() : tensor<64x256xf32>
  %bias1 = linalg.broadcast ins(%b1 : tensor<256xf32>) outs(%empty1 : tensor<64x256xf32>)
      dimensions = [0]
  %layer1 = linalg.matmul ins(%x, %w1 : tensor<64x128xf32>, tensor<128x256xf32>)
                          outs(%bias1 : tensor<64x256xf32>) -> tensor<64x256xf32>
  %zeros = arith.constant dense<0.0> : tensor<64x256xf32>
  %hidden = arith.maximumf %layer1, %zeros : tensor<64x256xf32>

  // logits = hidden * w2 + b2
  %empty2 = tensor.empty() : tensor<64x10xf32>
  %bias2 = linalg.broadcast ins(%b2 : tensor<10xf32>) outs(%empty2 : tensor<64x10xf32>)
      dimensions = [0]
  %logits = linalg.matmul ins(%hidden, %w2 : tensor<64x256xf32>, tensor<256x10xf32>)
                          outs(%bias2 : tensor<64x10xf32>) -> tensor<64x10xf32>
  return %logits : tensor<64x10xf32>
}
