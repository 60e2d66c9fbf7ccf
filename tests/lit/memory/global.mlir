// A global that is loaded, updated and stored back is never copied.
// RUN: %{run} %s --tests --json | FileCheck %s

// CHECK: "checksRun":2,
// CHECK: "heldBytes":40000,
// CHECK: "peakBytes":40000,

util.global private mutable @counts : tensor<10000xi32>

func.func private @bump(%i: index) -> i32 attributes {no_inline} {
  %one = arith.constant 1 : i32
  %old = util.global.load @counts : tensor<10000xi32>
  %count = tensor.extract %old[%i] : tensor<10000xi32>
  %next = arith.addi %count, %one : i32
  %new = tensor.insert %next into %old[%i] : tensor<10000xi32>
  util.global.store %new, @counts : tensor<10000xi32>
  return %next : i32
}

func.func @twice() {
  %i = arith.constant 7 : index
  %first = call @bump(%i) : (index) -> i32
  %second = call @bump(%i) : (index) -> i32
  check.expect_eq_const(%first, 1 : i32) : i32
  check.expect_eq_const(%second, 2 : i32) : i32
  return
}
