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

// The first two quotients do not fit a float.
func.func @remainders() {
  %x = util.unfoldable_constant dense<[1.0e10, 0x7F000000, -5.5, 5.0, 5.0]> : tensor<5xf32>
  %y = util.unfoldable_constant dense<[9.0, 3.0, 2.0, 0x7F800000, 0.0]> : tensor<5xf32>
  %0 = arith.remf %x, %y : tensor<5xf32>
  check.expect_eq_const(%0, dense<[1.0, 2.0, -1.5, 5.0, 0x7FC00000]> : tensor<5xf32>) : tensor<5xf32>
  %a = util.unfoldable_constant dense<60000.0> : tensor<f16>
  %b = util.unfoldable_constant dense<7.0> : tensor<f16>
  %1 = arith.remf %a, %b : tensor<f16>
  check.expect_eq_const(%1, dense<3.0> : tensor<f16>) : tensor<f16>
  return
}

func.func @remainder_of_the_least_integer() {
  %x = util.unfoldable_constant dense<[-128, -128, 127]> : tensor<3xi8>
  %y = util.unfoldable_constant dense<[3, -7, -7]> : tensor<3xi8>
  %0 = arith.remsi %x, %y : tensor<3xi8>
  check.expect_eq_const(%0, dense<[-2, -2, 1]> : tensor<3xi8>) : tensor<3xi8>
  return
}

func.func @signed_booleans() {
  %a = util.unfoldable_constant dense<[true, false, true]> : tensor<3xi1>
  %b = util.unfoldable_constant dense<[false, true, true]> : tensor<3xi1>
  %less = arith.cmpi slt, %a, %b : tensor<3xi1>
  check.expect_eq_const(%less, dense<[true, false, false]> : tensor<3xi1>) : tensor<3xi1>
  %real = arith.sitofp %a : tensor<3xi1> to tensor<3xf32>
  check.expect_eq_const(%real, dense<[-1.0, 0.0, -1.0]> : tensor<3xf32>) : tensor<3xf32>
  %index = arith.index_castui %a : tensor<3xi1> to tensor<3xindex>
  check.expect_eq_const(%index, dense<[1, 0, 1]> : tensor<3xindex>) : tensor<3xindex>
  %signed = arith.index_cast %a : tensor<3xi1> to tensor<3xindex>
  check.expect_eq_const(%signed, dense<[-1, 0, -1]> : tensor<3xindex>) : tensor<3xindex>
  %rest = arith.cmpi sge, %a, %b : tensor<3xi1>
  check.expect_eq_const(%rest, dense<[false, true, true]> : tensor<3xi1>) : tensor<3xi1>
  return
}

// One thread must look at every element, in order, and the first of two maxima wins.
func.func @long_argmax() {
  %ones = util.unfoldable_constant dense<1> : tensor<100003xi32>
  %top = arith.constant 9 : i32
  %first = arith.constant 100001 : index
  %second = arith.constant 100002 : index
  %once = tensor.insert %top into %ones[%first] : tensor<100003xi32>
  %twice = tensor.insert %top into %once[%second] : tensor<100003xi32>
  %zero = arith.constant dense<0> : tensor<i32>
  %0:2 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%twice : tensor<100003xi32>) outs(%zero, %zero : tensor<i32>, tensor<i32>) {
  ^bb0(%x: i32, %best: i32, %at: i32):
    %i = linalg.index 0 : index
    %here = arith.index_cast %i : index to i32
    %better = arith.cmpi sgt, %x, %best : i32
    %value = arith.select %better, %x, %best : i32
    %position = arith.select %better, %here, %at : i32
    linalg.yield %value, %position : i32, i32
  } -> (tensor<i32>, tensor<i32>)
  check.expect_eq_const(%0#1, dense<100001> : tensor<i32>) : tensor<i32>
  return
}
