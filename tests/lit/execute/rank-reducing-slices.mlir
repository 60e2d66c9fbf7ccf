// Windows with several sizes of 1, in which upstream confuses the dropped dimensions.
// RUN: %{run} %s --tests

func.func @dynamic_strides() {
  %one = util.unfoldable_constant 1 : index
  %two = util.unfoldable_constant 2 : index
  %base = flow.tensor.dynamic_constant dense<0> : tensor<2x3x2xi32> -> tensor<?x?x?xi32>
  %column = arith.constant dense<[[1], [2], [3]]> : tensor<3x1xi32>
  %r = tensor.insert_slice %column into %base[%one, 0, 1] [1, 3, 1] [%two, 1, %two]
      : tensor<3x1xi32> into tensor<?x?x?xi32>
  %s = tensor.cast %r : tensor<?x?x?xi32> to tensor<2x3x2xi32>
  check.expect_eq_const(%s, dense<[[[0, 0], [0, 0], [0, 0]], [[0, 1], [0, 2], [0, 3]]]>
      : tensor<2x3x2xi32>) : tensor<2x3x2xi32>
  return
}

func.func @size_becomes_one() {
  %one = arith.constant 1 : index
  %base = util.unfoldable_constant dense<0> : tensor<2x3x1xi32>
  %row = flow.tensor.dynamic_constant dense<[[1, 2]]> : tensor<1x2xi32> -> tensor<?x2xi32>
  %r = tensor.insert_slice %row into %base[1, 0, 0] [%one, 2, 1] [1, 2, 1]
      : tensor<?x2xi32> into tensor<2x3x1xi32>
  check.expect_eq_const(%r, dense<[[[0], [0], [0]], [[1], [0], [2]]]> : tensor<2x3x1xi32>)
      : tensor<2x3x1xi32>
  %back = tensor.extract_slice %r[1, 0, 0] [%one, 2, 1] [1, 2, 1]
      : tensor<2x3x1xi32> to tensor<?x2xi32>
  check.expect_eq(%back, %row) : tensor<?x2xi32>
  return
}
