// RUN: %{run} %s --tests
// Gather, scatter, pad, concat, pack, unpack and slices.

!m = tensor<2x3xi32>
!any = tensor<?x?xi32>

func.func private @matrix() -> !m {
  %0 = util.unfoldable_constant dense<[[1, 2, 3], [4, 5, 6]]> : !m
  return %0 : !m
}

func.func private @dynamic_matrix() -> !any {
  %0 = flow.tensor.dynamic_constant dense<[[1, 2, 3], [4, 5, 6]]> : !m -> !any
  return %0 : !any
}

func.func @gather() {
  %m = call @matrix() : () -> !m
  %columns = util.unfoldable_constant dense<[[2], [0]]> : tensor<2x1xindex>
  %points = util.unfoldable_constant dense<[[1, 2], [0, 1]]> : tensor<2x2xi32>
  %0 = tensor.gather %m[%columns] gather_dims([1]) : (!m, tensor<2x1xindex>) -> tensor<2x2x1xi32>
  %1 = tensor.gather %m[%points] gather_dims([0, 1]) : (!m, tensor<2x2xi32>) -> tensor<2xi32>
  check.expect_eq_const(%0, dense<[[[3], [6]], [[1], [4]]]> : tensor<2x2x1xi32>) : tensor<2x2x1xi32>
  check.expect_eq_const(%1, dense<[6, 2]> : tensor<2xi32>) : tensor<2xi32>
  return
}

func.func @scatter() {
  %m = call @matrix() : () -> !m
  %columns = util.unfoldable_constant dense<[[2], [0]]> : tensor<2x1xindex>
  %values = util.unfoldable_constant dense<[[7, 8], [9, 0]]> : tensor<2x2xi32>
  %0 = tensor.scatter %values into %m[%columns] scatter_dims([1]) unique : (tensor<2x2xi32>, !m, tensor<2x1xindex>) -> !m
  check.expect_eq_const(%0, dense<[[9, 2, 7], [0, 5, 8]]> : !m) : !m
  return
}

func.func @dynamic_padding() {
  %m = call @dynamic_matrix() : () -> !any
  %one = util.unfoldable_constant 1 : index
  %nine = util.unfoldable_constant 9 : i32
  %0 = tensor.pad %m low[%one, 0] high[0, %one] {
  ^bb0(%i: index, %j: index):
    tensor.yield %nine : i32
  } : !any to !any
  %1 = tensor.cast %0 : !any to tensor<3x4xi32>
  check.expect_eq_const(%1, dense<[[9, 9, 9, 9], [1, 2, 3, 9], [4, 5, 6, 9]]> : tensor<3x4xi32>) : tensor<3x4xi32>
  return
}

// The body would read outside the matrix if it ran for the elements that are not padding.
func.func @wrapping_padding() {
  %m = call @matrix() : () -> !m
  %c3 = arith.constant 3 : index
  %0 = tensor.pad %m low[0, 0] high[0, 2] {
  ^bb0(%i: index, %j: index):
    %wrapped = arith.subi %j, %c3 : index
    %x = tensor.extract %m[%i, %wrapped] : !m
    tensor.yield %x : i32
  } : !m to tensor<2x5xi32>
  check.expect_eq_const(%0, dense<[[1, 2, 3, 1, 2], [4, 5, 6, 4, 5]]> : tensor<2x5xi32>) : tensor<2x5xi32>
  return
}

func.func @concat() {
  %m = call @dynamic_matrix() : () -> !any
  %seven = util.unfoldable_constant 7 : i32
  %column = tensor.splat %seven : tensor<2x1xi32>
  %0 = tensor.concat dim(1) %column, %m : (tensor<2x1xi32>, !any) -> tensor<2x4xi32>
  check.expect_eq_const(%0, dense<[[7, 1, 2, 3], [7, 4, 5, 6]]> : tensor<2x4xi32>) : tensor<2x4xi32>
  return
}

func.func @pack_and_unpack() {
  %m = call @matrix() : () -> !m
  %zero = arith.constant 0 : i32
  %e = tensor.empty() : tensor<2x2x2xi32>
  %0 = linalg.pack %m padding_value(%zero : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %e : !m -> tensor<2x2x2xi32>
  check.expect_eq_const(%0, dense<[[[1, 2], [4, 5]], [[3, 0], [6, 0]]]> : tensor<2x2x2xi32>) : tensor<2x2x2xi32>
  %hidden = util.optimization_barrier %0 : tensor<2x2x2xi32>
  %f = tensor.empty() : !m
  %1 = linalg.unpack %hidden outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %f : tensor<2x2x2xi32> -> !m
  check.expect_eq(%1, %m) : !m
  return
}

func.func @dynamic_tiles() {
  %m = call @dynamic_matrix() : () -> !any
  %two = util.unfoldable_constant 2 : index
  %zero = arith.constant 0 : i32
  %e = tensor.empty(%two, %two) : tensor<1x?x?x2xi32>
  %0 = linalg.pack %m padding_value(%zero : i32) inner_dims_pos = [1, 0] inner_tiles = [%two, 2]
      into %e : !any -> tensor<1x?x?x2xi32>
  %1 = tensor.cast %0 : tensor<1x?x?x2xi32> to tensor<1x2x2x2xi32>
  check.expect_eq_const(%1, dense<[[[[1, 4], [2, 5]], [[3, 6], [0, 0]]]]> : tensor<1x2x2x2xi32>) : tensor<1x2x2x2xi32>
  %hidden = util.optimization_barrier %0 : tensor<1x?x?x2xi32>
  %2 = linalg.unpack %hidden inner_dims_pos = [1, 0] inner_tiles = [%two, 2]
      into %m : tensor<1x?x?x2xi32> -> !any
  check.expect_eq(%2, %m) : !any
  return
}

func.func @overlapping_shift() {
  %m = call @matrix() : () -> !m
  %left = tensor.extract_slice %m[0, 0] [2, 2] [1, 1] : !m to tensor<2x2xi32>
  %0 = tensor.insert_slice %left into %m[0, 1] [2, 2] [1, 1] : tensor<2x2xi32> into !m
  check.expect_eq_const(%0, dense<[[1, 1, 2], [4, 4, 5]]> : !m) : !m
  return
}

func.func @slices_of_indices() {
  %t = util.unfoldable_constant dense<[1, 2, 3, 4]> : tensor<4xindex>
  %even = tensor.extract_slice %t[0] [2] [2] : tensor<4xindex> to tensor<2xindex>
  %0 = tensor.insert_slice %even into %t[1] [2] [2] : tensor<2xindex> into tensor<4xindex>
  check.expect_eq_const(%0, dense<[1, 1, 3, 3]> : tensor<4xindex>) : tensor<4xindex>
  return
}
