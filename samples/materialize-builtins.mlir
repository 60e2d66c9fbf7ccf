// Devices fill memory with patterns of at most 32 bits, so a 64-bit fill needs a kernel.
//
// Step to iree-stream-materialize-builtins. It adds the executable @__builtin_splat_i64 and
// dispatches it for the i64 fill. The i32 fill stays a stream.async.splat.
//
//   passlens run samples/materialize-builtins.mlir --input=i32=7 --input=i64=5000000000

func.func @fills(%narrow: i32, %wide: i64) -> (tensor<4xi32>, tensor<4xi64>) {
  %empty32 = tensor.empty() : tensor<4xi32>
  %filled32 = linalg.fill ins(%narrow : i32) outs(%empty32 : tensor<4xi32>) -> tensor<4xi32>
  %empty64 = tensor.empty() : tensor<4xi64>
  %filled64 = linalg.fill ins(%wide : i64) outs(%empty64 : tensor<4xi64>) -> tensor<4xi64>
  return %filled32, %filled64 : tensor<4xi32>, tensor<4xi64>
}
