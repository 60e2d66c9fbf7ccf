// RUN: %{run} %s --function=inferred --input=2xf32=-1,4 | FileCheck %s --check-prefix=INFERRED
// RUN: %{run} %s --function=branches --input=1 | FileCheck %s --check-prefix=BRANCHES
// RUN: %{run} %s --tests

// INFERRED: 2xf32=-1 -4
func.func @inferred(%t: tensor<2xf32>) -> tensor<*xf32> {
  %0 = tosa.abs %t : (tensor<2xf32>) -> tensor<*xf32>
  %1 = tosa.sub %0, %0 : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  %2 = tosa.sub %1, %0 : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// BRANCHES: 3xi32=7 7 7
func.func @branches(%long: i1) -> tensor<*xi32> {
  cf.cond_br %long, ^three, ^one
^three:
  %a = util.unfoldable_constant dense<7> : tensor<3xi32>
  %0 = tensor.cast %a : tensor<3xi32> to tensor<*xi32>
  return %0 : tensor<*xi32>
^one:
  %b = util.unfoldable_constant dense<8> : tensor<1xi32>
  %1 = tensor.cast %b : tensor<1xi32> to tensor<*xi32>
  return %1 : tensor<*xi32>
}

func.func @double(%t: tensor<*xf32>) -> tensor<*xf32> {
  %0 = arith.addf %t, %t : tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @public_helper() {
  %x = util.unfoldable_constant dense<[1.0, 2.0]> : tensor<2xf32>
  %any = tensor.cast %x : tensor<2xf32> to tensor<*xf32>
  %0 = call @double(%any) : (tensor<*xf32>) -> tensor<*xf32>
  %1 = tensor.cast %0 : tensor<*xf32> to tensor<2xf32>
  check.expect_eq_const(%1, dense<[2.0, 4.0]> : tensor<2xf32>) : tensor<2xf32>
  return
}
