// RUN: %{run} %s --tests
// Ops and kernels for which upstream's lowerings are missing or wrong.

func.func @float_classes() {
  %a = util.unfoldable_constant dense<[0xFF800000, 0x7FC00000, 1.0e-40, 0.0, -3.0]> : tensor<5xf32>
  %0 = math.isinf %a : tensor<5xf32>
  %1 = math.isnormal %a : tensor<5xf32>
  check.expect_eq_const(%0, dense<[true, false, false, false, false]> : tensor<5xi1>) : tensor<5xi1>
  check.expect_eq_const(%1, dense<[false, false, false, false, true]> : tensor<5xi1>) : tensor<5xi1>
  return
}

func.func @complex_bits() {
  %bits = util.unfoldable_constant 0x400000003F800000 : i64
  %z = complex.bitcast %bits : i64 to complex<f32>
  %imaginary = complex.im %z : complex<f32>
  check.expect_eq_const(%imaginary, 2.0 : f32) : f32
  %conjugate = complex.conj %z : complex<f32>
  %0 = complex.bitcast %conjugate : complex<f32> to i64
  check.expect_eq_const(%0, 0xC00000003F800000 : i64) : i64
  return
}

func.func @diagonal() {
  %values = util.unfoldable_constant dense<[8, 9]> : tensor<2xi32>
  %m = util.unfoldable_constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>],
                       iterator_types = ["parallel"]}
      ins(%values : tensor<2xi32>) outs(%m : tensor<2x2xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  } -> tensor<2x2xi32>
  check.expect_eq_const(%0, dense<[[8, 2], [3, 9]]> : tensor<2x2xi32>) : tensor<2x2xi32>
  return
}

!both = !flow.dispatch.tensor<readwrite:tensor<2x3xi32>>

func.func @kernel_that_shifts_in_place() {
  %m = util.unfoldable_constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %0 = flow.dispatch.workgroups(%m) : (tensor<2x3xi32>) -> %m = (%io: !both) {
    %left = flow.dispatch.tensor.load %io, offsets = [0, 0], sizes = [2, 2], strides = [1, 1] : !both -> tensor<2x2xi32>
    flow.dispatch.tensor.store %left, %io, offsets = [0, 1], sizes = [2, 2], strides = [1, 1] : tensor<2x2xi32> -> !both
    flow.return
  }
  check.expect_eq_const(%0, dense<[[1, 1, 2], [4, 4, 5]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  return
}

// Here an f16 is a multiple of 2, and the largest is 65504.
func.func @rounding_modes() {
  %x = util.unfoldable_constant dense<[2049.0, -2049.0, 2051.5, 2050.0, 1.0e5]> : tensor<5xf32>
  %down = arith.truncf %x downward : tensor<5xf32> to tensor<5xf16>
  check.expect_eq_const(%down, dense<[2048.0, -2050.0, 2050.0, 2050.0, 65504.0]> : tensor<5xf16>)
      : tensor<5xf16>
  %up = arith.truncf %x upward : tensor<5xf32> to tensor<5xf16>
  check.expect_eq_const(%up, dense<[2050.0, -2048.0, 2052.0, 2050.0, 0x7C00]> : tensor<5xf16>)
      : tensor<5xf16>
  %in = arith.truncf %x toward_zero : tensor<5xf32> to tensor<5xf16>
  check.expect_eq_const(%in, dense<[2048.0, -2048.0, 2050.0, 2050.0, 65504.0]> : tensor<5xf16>)
      : tensor<5xf16>
  %away = arith.truncf %x to_nearest_away : tensor<5xf32> to tensor<5xf16>
  check.expect_eq_const(%away, dense<[2050.0, -2050.0, 2052.0, 2050.0, 0x7C00]> : tensor<5xf16>)
      : tensor<5xf16>
  return
}
