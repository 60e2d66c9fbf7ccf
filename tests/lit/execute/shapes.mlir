// RUN: %{run} %s --tests
// Dynamic extents, rank 0, tensors with no elements, several results, and scalars.

#rows = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

func.func @dynamic_matmul() {
  %a = flow.tensor.dynamic_constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32> -> tensor<?x?xi32>
  %b = flow.tensor.dynamic_constant dense<[[1], [10], [100]]> : tensor<3x1xi32> -> tensor<?x?xi32>
  %c = flow.tensor.dynamic_constant dense<1000> : tensor<2x1xi32> -> tensor<?x?xi32>
  %0 = linalg.matmul ins(%a, %b : tensor<?x?xi32>, tensor<?x?xi32>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  %1 = arith.addi %0, %0 : tensor<?x?xi32>
  %2 = tensor.cast %1 : tensor<?x?xi32> to tensor<2x1xi32>
  check.expect_eq_const(%2, dense<[[2642], [3308]]> : tensor<2x1xi32>) : tensor<2x1xi32>
  return
}

func.func @dynamic_reshapes() {
  %a = flow.tensor.dynamic_constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32> -> tensor<?x?xi32>
  %shape = util.unfoldable_constant dense<[3, 2]> : tensor<2xi32>
  %which = util.unfoldable_constant 0 : index
  %0 = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
  %1 = arith.muli %0, %0 : tensor<?xi32>
  %2 = tensor.reshape %1(%shape) : (tensor<?xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  %rows = tensor.dim %2, %which : tensor<?x?xi32>
  check.expect_eq_const(%rows, 3 : index) : index
  %3 = tensor.cast %2 : tensor<?x?xi32> to tensor<3x2xi32>
  check.expect_eq_const(%3, dense<[[1, 4], [9, 16], [25, 36]]> : tensor<3x2xi32>) : tensor<3x2xi32>
  return
}

func.func @rank_zero() {
  %a = util.unfoldable_constant dense<9.0> : tensor<f32>
  %0 = math.sqrt %a : tensor<f32>
  %1 = tensor.expand_shape %0 [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  %2 = arith.addf %1, %1 : tensor<1x1xf32>
  %3 = tensor.collapse_shape %2 [] : tensor<1x1xf32> into tensor<f32>
  %x = tensor.extract %3[] : tensor<f32>
  check.expect_eq_const(%x, 6.0 : f32) : f32
  return
}

func.func @no_elements() {
  %a = util.unfoldable_constant dense<> : tensor<2x0xf32>
  %b = flow.tensor.dynamic_constant dense<> : tensor<2x0xf32> -> tensor<2x?xf32>
  %init = util.unfoldable_constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = math.exp %a : tensor<2x0xf32>
  %1 = linalg.reduce { arith.addf } ins(%0 : tensor<2x0xf32>) outs(%init : tensor<2xf32>) dimensions = [1]
  %2 = math.exp %b : tensor<2x?xf32>
  %3 = linalg.reduce { arith.addf } ins(%2 : tensor<2x?xf32>) outs(%1 : tensor<2xf32>) dimensions = [1]
  check.expect_eq(%3, %init) : tensor<2xf32>
  return
}

func.func @argmax() {
  %a = util.unfoldable_constant dense<[[1.0, 7.0, 3.0], [9.0, 2.0, 9.0]]> : tensor<2x3xf32>
  %lowest = arith.constant dense<-1.0e30> : tensor<2xf32>
  %none = arith.constant dense<-1> : tensor<2xindex>
  %0:2 = linalg.generic {indexing_maps = [#rows, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x3xf32>) outs(%lowest, %none : tensor<2xf32>, tensor<2xindex>) {
  ^bb0(%x: f32, %best: f32, %where: index):
    %j = linalg.index 1 : index
    %better = arith.cmpf ogt, %x, %best : f32
    %value = arith.select %better, %x, %best : f32
    %position = arith.select %better, %j, %where : index
    linalg.yield %value, %position : f32, index
  } -> (tensor<2xf32>, tensor<2xindex>)
  check.expect_eq_const(%0#0, dense<[7.0, 9.0]> : tensor<2xf32>) : tensor<2xf32>
  check.expect_eq_const(%0#1, dense<[1, 0]> : tensor<2xindex>) : tensor<2xindex>
  return
}

func.func @two_results() {
  %a = util.unfoldable_constant dense<[200, 3]> : tensor<2xi8>
  %low, %high = arith.mului_extended %a, %a : tensor<2xi8>
  %both = arith.xori %low, %high : tensor<2xi8>
  check.expect_eq_const(%both, dense<[220, 9]> : tensor<2xi8>) : tensor<2xi8>
  return
}

func.func @scalars() {
  %flag = util.unfoldable_constant true
  %byte = util.unfoldable_constant -3 : i8
  %half = util.unfoldable_constant 0.5 : f16
  %wide = util.unfoldable_constant 0.25 : f64
  %0 = tensor.generate {
  ^bb0(%i: index):
    %a = arith.sitofp %byte : i8 to f64
    %b = arith.extf %half : f16 to f64
    %c = arith.select %flag, %a, %wide : f64
    %word = arith.index_cast %i : index to i32
    %d = arith.sitofp %word : i32 to f64
    %e = math.fma %d, %b, %c : f64
    %f = arith.addf %e, %wide : f64
    tensor.yield %f : f64
  } : tensor<3xf64>
  check.expect_eq_const(%0, dense<[-2.75, -2.25, -1.75]> : tensor<3xf64>) : tensor<3xf64>
  return
}

func.func @rank_forgotten_for_a_while() {
  %x = util.unfoldable_constant dense<[1.0, -2.0]> : tensor<2xf32>
  %any = tensor.cast %x : tensor<2xf32> to tensor<*xf32>
  %magnitude = math.absf %any : tensor<*xf32>
  %same = arith.cmpf oeq, %any, %magnitude : tensor<*xf32>
  %0 = tensor.cast %same : tensor<*xi1> to tensor<2xi1>
  check.expect_eq_const(%0, dense<[true, false]> : tensor<2xi1>) : tensor<2xi1>
  return
}
