// RUN: %{run} %s --tests
// Each element type goes through a kernel, a fill and a strided copy.

func.func @i1() {
  %a = util.unfoldable_constant dense<[true, false]> : tensor<2xi1>
  %x = util.unfoldable_constant true
  %b = tensor.splat %x : tensor<2xi1>
  %c = tensor.splat %x : tensor<4xi1>
  %0 = arith.xori %a, %b : tensor<2xi1>
  %1 = tensor.insert_slice %0 into %c[0] [2] [2] : tensor<2xi1> into tensor<4xi1>
  check.expect_eq_const(%1, dense<[false, true, true, true]> : tensor<4xi1>) : tensor<4xi1>
  return
}

func.func @i4() {
  %a = util.unfoldable_constant dense<[7, -2]> : tensor<2xi4>
  %x = util.unfoldable_constant 1 : i4
  %b = tensor.splat %x : tensor<2xi4>
  %c = tensor.splat %x : tensor<4xi4>
  %0 = arith.addi %a, %b : tensor<2xi4>
  %1 = tensor.insert_slice %0 into %c[0] [2] [2] : tensor<2xi4> into tensor<4xi4>
  check.expect_eq_const(%1, dense<[-8, 1, -1, 1]> : tensor<4xi4>) : tensor<4xi4>
  return
}

func.func @i8() {
  %a = util.unfoldable_constant dense<[127, -2]> : tensor<2xi8>
  %x = util.unfoldable_constant 1 : i8
  %b = tensor.splat %x : tensor<2xi8>
  %c = tensor.splat %x : tensor<4xi8>
  %0 = arith.addi %a, %b : tensor<2xi8>
  %1 = tensor.insert_slice %0 into %c[0] [2] [2] : tensor<2xi8> into tensor<4xi8>
  check.expect_eq_const(%1, dense<[-128, 1, -1, 1]> : tensor<4xi8>) : tensor<4xi8>
  return
}

func.func @i16() {
  %a = util.unfoldable_constant dense<[32767, -2]> : tensor<2xi16>
  %x = util.unfoldable_constant 1 : i16
  %b = tensor.splat %x : tensor<2xi16>
  %c = tensor.splat %x : tensor<4xi16>
  %0 = arith.addi %a, %b : tensor<2xi16>
  %1 = tensor.insert_slice %0 into %c[0] [2] [2] : tensor<2xi16> into tensor<4xi16>
  check.expect_eq_const(%1, dense<[-32768, 1, -1, 1]> : tensor<4xi16>) : tensor<4xi16>
  return
}

func.func @i32() {
  %a = util.unfoldable_constant dense<[9, -9]> : tensor<2xi32>
  %x = util.unfoldable_constant 2 : i32
  %b = tensor.splat %x : tensor<2xi32>
  %c = tensor.splat %x : tensor<4xi32>
  %0 = arith.divsi %a, %b : tensor<2xi32>
  %1 = tensor.insert_slice %0 into %c[0] [2] [2] : tensor<2xi32> into tensor<4xi32>
  check.expect_eq_const(%1, dense<[4, 2, -4, 2]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @i64() {
  %a = util.unfoldable_constant dense<[1, -1]> : tensor<2xi64>
  %x = util.unfoldable_constant 4294967296 : i64
  %b = tensor.splat %x : tensor<2xi64>
  %c = tensor.splat %x : tensor<4xi64>
  %0 = arith.addi %a, %b : tensor<2xi64>
  %1 = tensor.insert_slice %0 into %c[0] [2] [2] : tensor<2xi64> into tensor<4xi64>
  check.expect_eq_const(%1, dense<[4294967297, 4294967296, 4294967295, 4294967296]> : tensor<4xi64>) : tensor<4xi64>
  return
}

func.func @index() {
  %a = util.unfoldable_constant dense<[65536, 2]> : tensor<2xindex>
  %x = util.unfoldable_constant 65536 : index
  %b = tensor.splat %x : tensor<2xindex>
  %c = tensor.splat %x : tensor<4xindex>
  %0 = arith.muli %a, %b : tensor<2xindex>
  %1 = tensor.insert_slice %0 into %c[0] [2] [2] : tensor<2xindex> into tensor<4xindex>
  check.expect_eq_const(%1, dense<[4294967296, 65536, 131072, 65536]> : tensor<4xindex>) : tensor<4xindex>
  return
}

func.func @f16() {
  %a = util.unfoldable_constant dense<[2048.0, 0.5]> : tensor<2xf16>
  %x = util.unfoldable_constant 1.0 : f16
  %b = tensor.splat %x : tensor<2xf16>
  %c = tensor.splat %x : tensor<4xf16>
  %0 = arith.addf %a, %b : tensor<2xf16>
  %1 = tensor.insert_slice %0 into %c[0] [2] [2] : tensor<2xf16> into tensor<4xf16>
  check.expect_eq_const(%1, dense<[2048.0, 1.0, 1.5, 1.0]> : tensor<4xf16>) : tensor<4xf16>
  return
}

func.func @bf16() {
  %a = util.unfoldable_constant dense<[256.0, 0.5]> : tensor<2xbf16>
  %x = util.unfoldable_constant 1.0 : bf16
  %b = tensor.splat %x : tensor<2xbf16>
  %c = tensor.splat %x : tensor<4xbf16>
  %0 = arith.addf %a, %b : tensor<2xbf16>
  %1 = tensor.insert_slice %0 into %c[0] [2] [2] : tensor<2xbf16> into tensor<4xbf16>
  check.expect_eq_const(%1, dense<[256.0, 1.0, 1.5, 1.0]> : tensor<4xbf16>) : tensor<4xbf16>
  return
}

func.func @f32() {
  %a = util.unfoldable_constant dense<[1.0, 3.0]> : tensor<2xf32>
  %x = util.unfoldable_constant 4.0 : f32
  %b = tensor.splat %x : tensor<2xf32>
  %c = tensor.splat %x : tensor<4xf32>
  %0 = arith.divf %a, %b : tensor<2xf32>
  %1 = tensor.insert_slice %0 into %c[0] [2] [2] : tensor<2xf32> into tensor<4xf32>
  check.expect_eq_const(%1, dense<[0.25, 4.0, 0.75, 4.0]> : tensor<4xf32>) : tensor<4xf32>
  return
}

func.func @f64() {
  %a = util.unfoldable_constant dense<[16777216.0, 0.5]> : tensor<2xf64>
  %x = util.unfoldable_constant 1.0 : f64
  %b = tensor.splat %x : tensor<2xf64>
  %c = tensor.splat %x : tensor<4xf64>
  %0 = arith.addf %a, %b : tensor<2xf64>
  %1 = tensor.insert_slice %0 into %c[0] [2] [2] : tensor<2xf64> into tensor<4xf64>
  check.expect_eq_const(%1, dense<[16777217.0, 1.0, 1.5, 1.0]> : tensor<4xf64>) : tensor<4xf64>
  return
}

!complex = tensor<2xcomplex<f32>>

func.func @complex() {
  %a = util.unfoldable_constant dense<[(1.0, 2.0), (3.0, -1.0)]> : !complex
  %zero = util.unfoldable_constant 0.0 : f32
  %one = util.unfoldable_constant 1.0 : f32
  %i = complex.create %zero, %one : complex<f32>
  %b = tensor.splat %i : !complex
  %0 = linalg.mul ins(%a, %b : !complex, !complex) outs(%a : !complex) -> !complex
  check.expect_eq_const(%0, dense<[(-2.0, 1.0), (1.0, 3.0)]> : !complex) : !complex
  %minus_i = complex.conj %i : complex<f32>
  %one_element = tensor.splat %minus_i : tensor<1xcomplex<f32>>
  %1 = tensor.insert_slice %one_element into %b[1] [1] [2] : tensor<1xcomplex<f32>> into !complex
  check.expect_eq_const(%1, dense<[(0.0, 1.0), (0.0, -1.0)]> : !complex) : !complex
  return
}

func.func @unsigned() {
  %a = util.unfoldable_constant dense<[200, 3]> : tensor<2xui8>
  %0 = tosa.reverse %a {axis = 0 : i32} : (tensor<2xui8>) -> tensor<2xui8>
  %1 = tosa.concat %0, %a {axis = 0 : i32} : (tensor<2xui8>, tensor<2xui8>) -> tensor<4xui8>
  check.expect_eq_const(%1, dense<[3, 200, 200, 3]> : tensor<4xui8>) : tensor<4xui8>
  return
}
