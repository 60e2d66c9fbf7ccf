// RUN: %{run} %s --tests
// RUN: %{run} %s --function=scale --input=3xf8E4M3FN=1.5,-3,448 --input=2 | FileCheck %s
// CHECK: 3xf8E4M3FN=3 -6 nan

func.func @scale(%t: tensor<?xf8E4M3FN>, %by: f8E4M3FN) -> tensor<?xf8E4M3FN> {
  %filled = linalg.fill ins(%by : f8E4M3FN) outs(%t : tensor<?xf8E4M3FN>) -> tensor<?xf8E4M3FN>
  %0 = arith.mulf %t, %filled : tensor<?xf8E4M3FN>
  return %0 : tensor<?xf8E4M3FN>
}

// In order: a tie down, a tie up, the least subnormal, a tie to zero, -0, and one too large.
func.func @rounding() {
  %x = util.unfoldable_constant
      dense<[1.125, 1.375, 1.52587890625e-5, 7.62939453125e-6, -0.0, -7.0e4]> : tensor<6xf32>
  %ieee = arith.truncf %x : tensor<6xf32> to tensor<6xf8E5M2>
  %0 = arith.bitcast %ieee : tensor<6xf8E5M2> to tensor<6xi8>
  check.expect_eq_const(%0, dense<[0x3C, 0x3E, 1, 0, 0x80, 0xFC]> : tensor<6xi8>) : tensor<6xi8>
  %fnuz = arith.truncf %x : tensor<6xf32> to tensor<6xf8E5M2FNUZ>
  %1 = arith.bitcast %fnuz : tensor<6xf8E5M2FNUZ> to tensor<6xi8>
  check.expect_eq_const(%1, dense<[0x40, 0x42, 2, 1, 0, 0x80]> : tensor<6xi8>) : tensor<6xi8>
  %tiny = arith.truncf %x : tensor<6xf32> to tensor<6xf4E2M1FN>
  %2 = arith.extf %tiny : tensor<6xf4E2M1FN> to tensor<6xf16>
  check.expect_eq_const(%2, dense<[1.0, 1.5, 0.0, 0.0, 0.0, -6.0]> : tensor<6xf16>) : tensor<6xf16>
  return
}

// Through f32, this would become a tie and round down.
func.func @one_rounding_from_f64() {
  %x = util.unfoldable_constant dense<1.1250000001> : tensor<f64>
  %0 = arith.truncf %x : tensor<f64> to tensor<f8E5M2>
  check.expect_eq_const(%0, dense<1.25> : tensor<f8E5M2>) : tensor<f8E5M2>
  return
}

func.func @special_values() {
  %x = util.unfoldable_constant dense<[0x7C, 0xFC, 0x7D, 0x03]> : tensor<4xf8E5M2>
  %0 = arith.extf %x : tensor<4xf8E5M2> to tensor<4xf32>
  check.expect_eq_const(%0, dense<[0x7F800000, 0xFF800000, 0x7FC00000, 4.57763671875e-5]>
      : tensor<4xf32>) : tensor<4xf32>
  return
}

func.func @named_op() {
  %a = util.unfoldable_constant dense<[[1.0, 2.0], [-0.5, 3.0]]> : tensor<2x2xf8E4M3FN>
  %zero = arith.constant dense<0.0> : tensor<2x2xf32>
  %0 = linalg.matmul ins(%a, %a : tensor<2x2xf8E4M3FN>, tensor<2x2xf8E4M3FN>)
                     outs(%zero : tensor<2x2xf32>) -> tensor<2x2xf32>
  check.expect_eq_const(%0, dense<[[0.0, 8.0], [-2.0, 8.0]]> : tensor<2x2xf32>) : tensor<2x2xf32>
  return
}

func.func @scaling() {
  %x = util.unfoldable_constant dense<[12.0, -0.25]> : tensor<2xf32>
  %scale = util.unfoldable_constant dense<[8.0, 0.5]> : tensor<2xf8E8M0FNU>
  %0 = arith.scaling_truncf %x, %scale : tensor<2xf32>, tensor<2xf8E8M0FNU> to tensor<2xf4E2M1FN>
  check.expect_eq_const(%0, dense<[1.5, -0.5]> : tensor<2xf4E2M1FN>) : tensor<2xf4E2M1FN>
  %1 = arith.scaling_extf %0, %scale : tensor<2xf4E2M1FN>, tensor<2xf8E8M0FNU> to tensor<2xf32>
  check.expect_eq(%1, %x) : tensor<2xf32>
  return
}

func.func @packed() {
  %bytes = util.unfoldable_constant dense<[0x93, 0x75]> : tensor<2xi8>
  %0 = flow.tensor.bitcast %bytes : tensor<2xi8> -> tensor<2x2xf4E2M1FN>
  check.expect_eq_const(%0, dense<[[1.5, -0.5], [3.0, 6.0]]> : tensor<2x2xf4E2M1FN>)
      : tensor<2x2xf4E2M1FN>
  %negated = arith.negf %0 : tensor<2x2xf4E2M1FN>
  %1 = flow.tensor.bitcast %negated : tensor<2x2xf4E2M1FN> -> tensor<i16>
  check.expect_eq_const(%1, dense<0xFD1B> : tensor<i16>) : tensor<i16>
  return
}
