// One matmul and a ReLU: the program that the guided tour follows down to machine code.
//
//   passlens asm samples/matmul.mlir --device vulkan

func.func @matmul(%a: tensor<256x128xf32>, %b: tensor<128x256xf32>) -> tensor<256x256xf32> {
  // A matmul adds to its `outs`, so that starts as zeros.
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<256x256xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<256x256xf32>) -> tensor<256x256xf32>
  %product = linalg.matmul ins(%a, %b : tensor<256x128xf32>, tensor<128x256xf32>)
                           outs(%start : tensor<256x256xf32>) -> tensor<256x256xf32>

  // The ReLU: the larger of each element and zero.
  %zeros = arith.constant dense<0.0> : tensor<256x256xf32>
  %result = arith.maximumf %product, %zeros : tensor<256x256xf32>
  return %result : tensor<256x256xf32>
}
