// Slices that are adjacent in memory become plain copies, and the others need a kernel.
//
// Step to iree-dispatch-creation-convert-tensor-to-flow. Its statistic counts the slow copies.
//
//   passlens run samples/convert-tensor-to-flow.mlir --input=3x4xi32=1,2,3,4,5,6,7,8,9,10,11,12

func.func @slices(%matrix: tensor<3x4xi32>) -> (tensor<3x4xi32>, tensor<3xi32>, i32) {
  // A row is one run of bytes: flow.tensor.slice reads it, and flow.tensor.update writes it.
  %last_row = tensor.extract_slice %matrix[2, 0] [1, 4] [1, 1] : tensor<3x4xi32> to tensor<1x4xi32>
  %updated = tensor.insert_slice %last_row into %matrix[0, 0] [1, 4] [1, 1]
      : tensor<1x4xi32> into tensor<3x4xi32>

  // A column is scattered, so it becomes a flow.dispatch.workgroups.
  %column = tensor.extract_slice %matrix[0, 1] [3, 1] [1, 1] : tensor<3x4xi32> to tensor<3xi32>

  // One element is read by the host, with flow.tensor.load.
  %one = arith.constant 1 : index
  %element = tensor.extract %matrix[%one, %one] : tensor<3x4xi32>
  return %updated, %column, %element : tensor<3x4xi32>, tensor<3xi32>, i32
}
