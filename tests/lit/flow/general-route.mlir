// An op that the flow phase does not know still becomes a kernel. Skipping the decompositions of
// the input phase makes tensor.pad such an op.
// RUN: passlens-opt %s --passlens-record-signatures --passlens-pipeline=from=devices \
// RUN:   --emit-program=%t
// RUN: passlens-run %t --input=2xi32=1,2 | FileCheck %s

// CHECK: 5xi32=7 1 2 7 7
// CHECK: 1 dispatch
func.func @pad(%t: tensor<?xi32>) -> tensor<?xi32> {
  %seven = arith.constant 7 : i32
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %seven : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %0 : tensor<?xi32>
}
