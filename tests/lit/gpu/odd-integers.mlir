// Vulkan has no such types. The CPU, which has, checks the expected values.
// RUN: %{run} %s --tests
// RUN: passlens run %s --device vulkan --tests

!t = tensor<3xi4>

func.func @arithmetic() {
  %a = util.unfoldable_constant dense<[7, -2, -8]> : !t
  %b = util.unfoldable_constant dense<[3, 3, 2]> : !t
  %0 = arith.muli %a, %b : !t
  %1 = arith.divsi %0, %b : !t
  check.expect_eq_const(%1, dense<[1, -2, 0]> : !t) : !t
  %2 = arith.divui %a, %b : !t
  check.expect_eq_const(%2, dense<[2, 4, 4]> : !t) : !t
  %3 = arith.shrui %a, %b : !t
  check.expect_eq_const(%3, dense<[0, 1, 2]> : !t) : !t
  %4 = arith.minui %a, %b : !t
  check.expect_eq_const(%4, dense<[3, 3, 2]> : !t) : !t
  return
}

func.func @conversions() {
  %a = util.unfoldable_constant dense<[7, -2, -8]> : !t
  %0 = arith.extui %a : !t to tensor<3xi8>
  check.expect_eq_const(%0, dense<[7, 14, 8]> : tensor<3xi8>) : tensor<3xi8>
  %1 = arith.extsi %a : !t to tensor<3xi24>
  %2 = arith.uitofp %1 : tensor<3xi24> to tensor<3xf32>
  check.expect_eq_const(%2, dense<[7.0, 16777214.0, 16777208.0]> : tensor<3xf32>) : tensor<3xf32>
  return
}

func.func @reduction() {
  %a = util.unfoldable_constant dense<3> : tensor<5001xi4>
  %one = arith.constant dense<1> : tensor<i4>
  %sum = linalg.reduce {arith.addi} ins(%a : tensor<5001xi4>) outs(%one : tensor<i4>) dimensions = [0]
  check.expect_eq_const(%sum, dense<-4> : tensor<i4>) : tensor<i4>
  return
}
