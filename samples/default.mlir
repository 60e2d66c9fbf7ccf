// A small classifier in which each of the five main passes has visible work to do.
//
// Step with the Right arrow, and watch for:
//   materialize-target-devices  the two devices below become globals
//   convert-tensor-to-flow      the slices and the fill become flow ops
//   materialize-builtins        the 64-bit fill gets a kernel of its own
//   outline-device-switches     each kernel launch becomes branches and a function
//   rt-to-llvm                  calls into the runtime get their argument tables
//
//   passlens run samples/default.mlir --input=4x8xf32=1

#rows = affine_map<(row, column) -> (row, column)>
#per_column = affine_map<(row, column) -> (column)>
#per_row = affine_map<(row, column) -> (row)>

module attributes {
  hal.device.targets = {
    host = #hal.device.target<"local">,
    // The first of these that exists when the program runs.
    worker = [#hal.device.target<"vulkan">, #hal.device.target<"local">]
  }
} {
  // Scores four samples for three classes, and counts the positive scores of each sample.
  func.func @classify(%samples: tensor<4x8xf32>) -> (tensor<4x3xf32>, tensor<6xi64>) {
    %zero = arith.constant 0.0 : f32
    %weights = arith.constant dense<[[1.0, -1.0, 0.5], [2.0, 0.0, -0.5],
                                     [0.0, -3.0, 1.0], [1.0, 1.0, 1.0]]> : tensor<4x3xf32>
    %bias = arith.constant dense<[0.5, 1.0, -1.0]> : tensor<3xf32>

    // Every second feature. These are not adjacent in memory.
    %features = tensor.extract_slice %samples[0, 0] [4, 4] [1, 2]
        : tensor<4x8xf32> to tensor<4x4xf32>

    // relu(features * weights + bias)
    %empty = tensor.empty() : tensor<4x3xf32>
    %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x3xf32>) -> tensor<4x3xf32>
    %product = linalg.matmul ins(%features, %weights : tensor<4x4xf32>, tensor<4x3xf32>)
                             outs(%zeros : tensor<4x3xf32>) -> tensor<4x3xf32>
    %scores = linalg.generic {indexing_maps = [#rows, #per_column, #rows],
                              iterator_types = ["parallel", "parallel"]}
        ins(%product, %bias : tensor<4x3xf32>, tensor<3xf32>) outs(%empty : tensor<4x3xf32>) {
    ^bb0(%sum: f32, %offset: f32, %unused: f32):
      %biased = arith.addf %sum, %offset : f32
      %positive = arith.maximumf %biased, %zero : f32
      linalg.yield %positive : f32
    } -> tensor<4x3xf32>

    // The counting is done on the other device.
    %moved = flow.tensor.transfer %scores : tensor<4x3xf32> to #hal.device.promise<@worker>
    %none = arith.constant dense<0> : tensor<4xi64>
    %counts = linalg.generic {indexing_maps = [#rows, #per_row],
                              iterator_types = ["parallel", "reduction"]}
        ins(%moved : tensor<4x3xf32>) outs(%none : tensor<4xi64>) {
    ^bb0(%score: f32, %count: i64):
      %is_positive = arith.cmpf ogt, %score, %zero : f32
      %one_or_none = arith.extui %is_positive : i1 to i64
      %next = arith.addi %count, %one_or_none : i64
      linalg.yield %next : i64
    } -> tensor<4xi64>

    // The report has six slots, and -1 marks those with no sample.
    %absent = arith.constant -1 : i64
    %slots = tensor.empty() : tensor<6xi64>
    %blank = linalg.fill ins(%absent : i64) outs(%slots : tensor<6xi64>) -> tensor<6xi64>
    %report = tensor.insert_slice %counts into %blank[0] [4] [1] : tensor<4xi64> into tensor<6xi64>
    return %scores, %report : tensor<4x3xf32>, tensor<6xi64>
  }
}
