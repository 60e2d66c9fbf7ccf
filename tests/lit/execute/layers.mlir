// RUN: %{run} %s --tests
// Convolution, pooling, reductions and softmax.

!image = tensor<1x3x3x1xf32>
!small = tensor<1x2x2x1xf32>

func.func private @image() -> !image {
  %0 = util.unfoldable_constant dense<[[[[1.0], [2.0], [3.0]], [[4.0], [5.0], [6.0]], [[7.0], [8.0], [9.0]]]]> : !image
  return %0 : !image
}

func.func @padded_convolution() {
  %image = call @image() : () -> !image
  %zero = arith.constant 0.0 : f32
  %filter = util.unfoldable_constant dense<[[[[1.0]], [[10.0]]], [[[100.0]], [[1000.0]]]]> : tensor<2x2x1x1xf32>
  %bias = arith.constant dense<0.5> : !small
  %padded = tensor.pad %image low[0, 1, 1, 0] high[0, 0, 0, 0] {
  ^bb0(%n: index, %y: index, %x: index, %c: index):
    tensor.yield %zero : f32
  } : !image to tensor<1x4x4x1xf32>
  %0 = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>}
      ins(%padded, %filter : tensor<1x4x4x1xf32>, tensor<2x2x1x1xf32>) outs(%bias : !small) -> !small
  check.expect_eq_const(%0, dense<[[[[1000.5], [3200.5]], [[7040.5], [9865.5]]]]> : !small) : !small
  return
}

func.func @pooling() {
  %image = call @image() : () -> !image
  %window = tensor.empty() : tensor<2x2xf32>
  %zeros = arith.constant dense<0.0> : !small
  %0 = linalg.pooling_nhwc_max ins(%image, %window : !image, tensor<2x2xf32>) outs(%zeros : !small) -> !small
  %1 = linalg.pooling_nhwc_sum ins(%image, %window : !image, tensor<2x2xf32>) outs(%0 : !small) -> !small
  check.expect_eq_const(%1, dense<[[[[17.0], [22.0]], [[32.0], [37.0]]]]> : !small) : !small
  return
}

func.func @reductions() {
  %image = call @image() : () -> !image
  %ones = arith.constant dense<1.0> : tensor<3xf32>
  %large = arith.constant dense<1.0e9> : tensor<f32>
  %0 = linalg.reduce { arith.mulf } ins(%image : !image) outs(%ones : tensor<3xf32>) dimensions = [0, 1, 3]
  %1 = linalg.reduce { arith.minimumf } ins(%0 : tensor<3xf32>) outs(%large : tensor<f32>) dimensions = [0]
  check.expect_eq_const(%0, dense<[28.0, 80.0, 162.0]> : tensor<3xf32>) : tensor<3xf32>
  check.expect_eq_const(%1, dense<28.0> : tensor<f32>) : tensor<f32>
  return
}

func.func @softmax_of_columns() {
  %a = flow.tensor.dynamic_constant dense<[[1000.0, -1000.0], [1000.0, -1001.0]]> : tensor<2x2xf32> -> tensor<?x?xf32>
  %0 = linalg.softmax dimension(0) ins(%a : tensor<?x?xf32>) outs(%a : tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = tensor.cast %0 : tensor<?x?xf32> to tensor<2x2xf32>
  check.expect_almost_eq_const(%1, dense<[[0.5, 0.731059], [0.5, 0.268941]]> : tensor<2x2xf32>) : tensor<2x2xf32>
  return
}

// Added in order, these would give 2048 and 6557.65.
func.func @long_sums() {
  %ones = util.unfoldable_constant dense<1.0> : tensor<2x3000xf16>
  %start = util.unfoldable_constant dense<[0.0, 8.0]> : tensor<2xf16>
  %0 = linalg.reduce { arith.addf } ins(%ones : tensor<2x3000xf16>) outs(%start : tensor<2xf16>) dimensions = [1]
  check.expect_eq_const(%0, dense<[3000.0, 3008.0]> : tensor<2xf16>) : tensor<2xf16>

  %tenths = util.unfoldable_constant dense<0.1> : tensor<65536x2xf32>
  %first = util.unfoldable_constant dense<[0.0, 100.0]> : tensor<2xf32>
  %1 = linalg.reduce { arith.addf } ins(%tenths : tensor<65536x2xf32>) outs(%first : tensor<2xf32>) dimensions = [0]
  check.expect_almost_eq_const(%1, dense<[6553.6, 6653.6]> : tensor<2xf32>, atol 0.1) : tensor<2xf32>
  return
}
