// RUN: passlens-opt %s --canonicalize --cse | FileCheck %s

// CHECK-LABEL: @opaque
// CHECK-COUNT-2: util.unfoldable_constant 2 : i32
// CHECK: util.optimization_barrier
// CHECK-COUNT-2: arith.addi
func.func @opaque() -> i32 {
  %a = util.unfoldable_constant 2 : i32
  %b = util.unfoldable_constant 2 : i32
  %zero = arith.constant 0 : i32
  %c = util.optimization_barrier %zero : i32
  %sum = arith.addi %a, %b : i32
  %total = arith.addi %sum, %c : i32
  return %total : i32
}
