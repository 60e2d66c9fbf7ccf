// RUN: mlir-opt %s --split-input-file --verify-diagnostics --cse --mlir-print-debuginfo > %t.expected
// RUN: passlens-opt %s --split-input-file --verify-diagnostics --cse --mlir-print-debuginfo -o %t.out
// RUN: diff %t.expected %t.out
// RUN: passlens-opt --show-dialects | grep 'flow,.*linalg'

// A run that fails leaves the old output, and no run replaces its input.
// RUN: %{status} 1 passlens-opt %s -o %t.out
// RUN: %{status} 1 passlens-opt %t.out -o %t.out 2>&1 | grep 'is an input'
// RUN: diff %t.expected %t.out

func.func @good(%x: i32) -> i32 {
  %dead = arith.addi %x, %x : i32
  return %x : i32
}

// -----

func.func @bad() -> i32 {
  // expected-error @+1 {{has 0 operands}}
  return
}
