// A write in place never shows through another name for the same storage.
// RUN: %{run} %s --tests --json | FileCheck %s

// CHECK: "checksRun":9,
// Only the global is left.
// CHECK: "heldBytes":16,

!t = tensor<4xi32>
util.global private mutable @state = dense<[1, 2, 3, 4]> : !t

func.func private @overwrite(%t: !t) -> !t attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %u = tensor.insert %nine into %t[%c0] : !t
  return %u : !t
}

func.func private @fresh() -> !t attributes {no_inline} {
  %t = util.unfoldable_constant dense<[0, 1, 2, 3]> : !t
  %one = arith.constant dense<1> : !t
  %u = arith.addi %t, %one : !t
  return %u : !t
}

func.func private @weights() -> !t attributes {no_inline} {
  %t = arith.constant dense_resource<weights> : !t
  return %t : !t
}

func.func @reshape_and_select() {
  %yes = util.unfoldable_constant true
  %t = call @fresh() : () -> !t
  %other = call @weights() : () -> !t
  %square = tensor.expand_shape %t [[0, 1]] output_shape [2, 2] : !t into tensor<2x2xi32>
  %either = arith.select %yes, %t, %other : !t
  %u = call @overwrite(%either) : (!t) -> !t
  check.expect_eq_const(%square, dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>) : tensor<2x2xi32>
  check.expect_eq_const(%u, dense<[9, 2, 3, 4]> : !t) : !t
  return
}

func.func @constant() {
  %t = call @weights() : () -> !t
  %u = call @overwrite(%t) : (!t) -> !t
  %again = call @weights() : () -> !t
  check.expect_eq_const(%again, dense<[1, 2, 3, 4]> : !t) : !t
  check.expect_eq_const(%u, dense<[9, 2, 3, 4]> : !t) : !t
  return
}

func.func @old_value_of_global() {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %made = call @fresh() : () -> !t
  util.global.store %made, @state : !t
  %old = util.global.load @state : !t
  %new = tensor.insert %seven into %old[%c1] : !t
  util.global.store %new, @state : !t
  %u = call @overwrite(%new) : (!t) -> !t
  %now = util.global.load @state : !t
  check.expect_eq_const(%old, dense<[1, 2, 3, 4]> : !t) : !t
  check.expect_eq_const(%now, dense<[1, 7, 3, 4]> : !t) : !t
  check.expect_eq_const(%u, dense<[9, 7, 3, 4]> : !t) : !t
  return
}

// A tensor made from a memref keeps the contents of that moment.
func.func @memref_written_later() {
  %c0 = arith.constant 0 : index
  %five = arith.constant 5 : i32
  %t = call @fresh() : () -> !t
  %view = bufferization.to_buffer %t : !t to memref<4xi32>
  %before = bufferization.to_tensor %view : memref<4xi32> to !t
  memref.store %five, %view[%c0] : memref<4xi32>
  %after = bufferization.to_tensor %view : memref<4xi32> to !t
  check.expect_eq(%before, %t) : !t
  check.expect_eq_const(%after, dense<[5, 2, 3, 4]> : !t) : !t
  return
}

{-#
  dialect_resources: {builtin: {weights: "0x0400000001000000020000000300000004000000"}}
#-}
