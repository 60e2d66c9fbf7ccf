// RUN: %{run} %s --tests

// Loops over single elements become kernels that take the general route, with temporaries.

func.func @branches_that_yield_tensors() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %input = util.unfoldable_constant dense<[3, -1, 4, -2]> : tensor<4xi32>
  %result = scf.for %i = %c0 to %c4 step %c1 iter_args(%current = %input) -> tensor<4xi32> {
    %element = tensor.extract %current[%i] : tensor<4xi32>
    %negative = arith.cmpi slt, %element, %zero : i32
    %next = scf.if %negative -> tensor<4xi32> {
      %left = arith.subi %i, %c1 : index
      %neighbour = tensor.extract %current[%left] : tensor<4xi32>
      %changed = tensor.insert %neighbour into %input[%i] : tensor<4xi32>
      scf.yield %changed : tensor<4xi32>
    } else {
      scf.yield %current : tensor<4xi32>
    }
    scf.yield %next : tensor<4xi32>
  }
  check.expect_eq_const(%result, dense<[3, -1, 4, 4]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @results_that_trade_places() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a = util.unfoldable_constant dense<[1, 2, 3]> : tensor<3xi32>
  %b = util.unfoldable_constant dense<[10, 20, 30]> : tensor<3xi32>
  %x, %y = scf.for %i = %c0 to %c3 step %c1 iter_args(%p = %a, %q = %b) -> (tensor<3xi32>, tensor<3xi32>) {
    %element = tensor.extract %p[%i] : tensor<3xi32>
    %twice = arith.addi %element, %element : i32
    %changed = tensor.insert %twice into %p[%i] : tensor<3xi32>
    scf.yield %q, %changed : tensor<3xi32>, tensor<3xi32>
  }
  check.expect_eq_const(%x, dense<[10, 40, 30]> : tensor<3xi32>) : tensor<3xi32>
  check.expect_eq_const(%y, dense<[2, 2, 6]> : tensor<3xi32>) : tensor<3xi32>
  return
}

// The old tensor is read after the new one is made, so each iteration needs a copy.
func.func @dynamic_copy_in_each_iteration() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %input = flow.tensor.dynamic_constant dense<[1, 2, 3, 4]> : tensor<4xi32> -> tensor<?xi32>
  %result = scf.for %i = %c0 to %c3 step %c1 iter_args(%old = %input) -> tensor<?xi32> {
    %right = arith.addi %i, %c1 : index
    %cleared = tensor.insert %zero into %old[%i] : tensor<?xi32>
    %element = tensor.extract %old[%i] : tensor<?xi32>
    %new = tensor.insert %element into %cleared[%right] : tensor<?xi32>
    scf.yield %new : tensor<?xi32>
  }
  %static = tensor.cast %result : tensor<?xi32> to tensor<4xi32>
  check.expect_eq_const(%static, dense<[0, 0, 0, 1]> : tensor<4xi32>) : tensor<4xi32>
  return
}
