// RUN: %{run} %s --tests
// Calls, loops and branches that carry tensors.

!t = tensor<3xi32>

util.func private @power(%base: !t, %n: i32) -> !t {
  %one = arith.constant 1 : i32
  %done = arith.cmpi eq, %n, %one : i32
  cf.cond_br %done, ^end(%base : !t), ^recurse
^recurse:
  %fewer = arith.subi %n, %one : i32
  %rest = util.call @power(%base, %fewer) : (!t, i32) -> !t
  %product = arith.muli %rest, %base : !t
  cf.br ^end(%product : !t)
^end(%result: !t):
  util.return %result : !t
}

util.func @recursion() {
  %a = util.unfoldable_constant dense<[1, 2, 3]> : !t
  %n = util.unfoldable_constant 4 : i32
  %0 = util.call @power(%a, %n) : (!t, i32) -> !t
  check.expect_eq_const(%0, dense<[1, 16, 81]> : !t) : !t
  util.return
}

func.func @fibonacci() {
  %a = util.unfoldable_constant dense<[0, 1, 2]> : !t
  %b = util.unfoldable_constant dense<1> : !t
  %0:2 = affine.for %i = 0 to 5 iter_args(%x = %a, %y = %b) -> (!t, !t) {
    %sum = arith.addi %x, %y : !t
    affine.yield %y, %sum : !t, !t
  }
  check.expect_eq_const(%0#1, dense<[8, 13, 18]> : !t) : !t
  check.expect_eq_const(%a, dense<[0, 1, 2]> : !t) : !t
  return
}

func.func @growing() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %seed = flow.tensor.dynamic_constant dense<1> : tensor<1xi32> -> tensor<?xi32>
  %0 = scf.while (%t = %seed) : (tensor<?xi32>) -> tensor<?xi32> {
    %n = tensor.dim %t, %c0 : tensor<?xi32>
    %short = arith.cmpi ult, %n, %c4 : index
    scf.condition(%short) %t : tensor<?xi32>
  } do {
  ^bb0(%t: tensor<?xi32>):
    %twice = arith.addi %t, %t : tensor<?xi32>
    %longer = tensor.concat dim(0) %t, %twice : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    scf.yield %longer : tensor<?xi32>
  }
  %1 = tensor.cast %0 : tensor<?xi32> to tensor<4xi32>
  check.expect_eq_const(%1, dense<[1, 2, 2, 4]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @choices() {
  %no = util.unfoldable_constant false
  %case = util.unfoldable_constant 5 : index
  %short = flow.tensor.dynamic_constant dense<1> : tensor<1xi32> -> tensor<?xi32>
  %long = flow.tensor.dynamic_constant dense<[1, 2, 3]> : !t -> tensor<?xi32>
  %0 = arith.select %no, %short, %long : tensor<?xi32>
  %1 = scf.index_switch %case -> tensor<?xi32>
  case 5 {
    %square = arith.muli %0, %0 : tensor<?xi32>
    scf.yield %square : tensor<?xi32>
  }
  default {
    scf.yield %short : tensor<?xi32>
  }
  %2 = scf.if %no -> tensor<?xi32> {
    scf.yield %short : tensor<?xi32>
  } else {
    %sum = arith.addi %0, %1 : tensor<?xi32>
    scf.yield %sum : tensor<?xi32>
  }
  %3 = tensor.cast %2 : tensor<?xi32> to !t
  check.expect_eq_const(%3, dense<[2, 6, 12]> : !t) : !t
  return
}

func.func @prefix_sums() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a = util.unfoldable_constant dense<[1, 2, 3]> : !t
  %0 = scf.for %i = %c1 to %c3 step %c1 iter_args(%t = %a) -> !t {
    %before = arith.subi %i, %c1 : index
    %x = tensor.extract %t[%before] : !t
    %y = tensor.extract %a[%i] : !t
    %sum = arith.addi %x, %y : i32
    %next = tensor.insert %sum into %t[%i] : !t
    scf.yield %next : !t
  }
  check.expect_eq_const(%0, dense<[1, 3, 6]> : !t) : !t
  check.expect_eq_const(%a, dense<[1, 2, 3]> : !t) : !t
  return
}

func.func @tiles() {
  %a = util.unfoldable_constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %e = tensor.empty() : tensor<3x2xi32>
  %0 = scf.forall (%i) in (2) shared_outs(%out = %e) -> tensor<3x2xi32> {
    %row = tensor.extract_slice %a[%i, 0] [1, 3] [1, 1] : tensor<2x3xi32> to !t
    %square = arith.muli %row, %row : !t
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %out[0, %i] [3, 1] [1, 1] : !t into tensor<3x2xi32>
    }
  }
  check.expect_eq_const(%0, dense<[[1, 16], [4, 25], [9, 36]]> : tensor<3x2xi32>) : tensor<3x2xi32>
  return
}

func.func @grows_from_a_static_start() {
  %seed = util.unfoldable_constant dense<1> : tensor<1xi32>
  %start = tensor.cast %seed : tensor<1xi32> to tensor<?xi32>
  %0 = affine.for %i = 0 to 2 iter_args(%t = %start) -> tensor<?xi32> {
    %twice = arith.addi %t, %t : tensor<?xi32>
    %longer = tensor.concat dim(0) %t, %twice : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    affine.yield %longer : tensor<?xi32>
  }
  %1 = tensor.cast %0 : tensor<?xi32> to tensor<4xi32>
  check.expect_eq_const(%1, dense<[1, 2, 2, 4]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @sum_of_rows() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = util.unfoldable_constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %start = arith.constant dense<10> : !t
  %0 = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init (%start) -> !t {
    %row = tensor.extract_slice %a[%i, 0] [1, 3] [1, 1] : tensor<2x3xi32> to !t
    scf.reduce(%row : !t) {
    ^bb0(%x: !t, %y: !t):
      %sum = arith.addi %x, %y : !t
      scf.reduce.return %sum : !t
    }
  }
  check.expect_eq_const(%0, dense<[15, 17, 19]> : !t) : !t
  return
}
