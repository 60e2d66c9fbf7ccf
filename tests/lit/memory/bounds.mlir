// An access outside a tensor stops the program, with its place.
// REQUIRES: cpu
// RUN: passlens-opt %s --passlens-pipeline --emit-program=%t
// DEFINE: %{call} = passlens-run %t --input=2x3xi64=1,2,3,4,5,6 --function

// RUN: %{call} load --input=2 --expected=3
// The byte offset of [0, 3] is inside the buffer, but the index is not inside the tensor.
// RUN: not %{call} load --input=3 2>&1 | FileCheck %s --check-prefix=LOAD
// RUN: not %{call} load --input=-1 2>&1 | FileCheck %s --check-prefix=LOAD
func.func @load(%t: tensor<?x3xi64>, %i: index) -> i64 {
  %c0 = arith.constant 0 : index
  // LOAD: bounds.mlir:[[@LINE+1]]:{{.*}}an index is outside the tensor
  %v = tensor.extract %t[%c0, %i] : tensor<?x3xi64>
  return %v : i64
}

// RUN: %{call} slice --input=1 --expected=1x2xi64=2,3
// RUN: not %{call} slice --input=2 2>&1 | FileCheck %s --check-prefix=SLICE
func.func @slice(%t: tensor<?x3xi64>, %i: index) -> tensor<1x2xi64> {
  // SLICE: bounds.mlir:[[@LINE+1]]:{{.*}}the slice reaches outside the tensor
  %s = tensor.extract_slice %t[0, %i] [1, 2] [1, 1] : tensor<?x3xi64> to tensor<1x2xi64>
  return %s : tensor<1x2xi64>
}

// RUN: %{call} fill --input=1 --expected=2x3xi64=1,2,3,7,7,7
// RUN: not %{call} fill --input=2 2>&1 | FileCheck %s --check-prefix=FILL
func.func @fill(%t: tensor<?x3xi64>, %i: index) -> tensor<?x3xi64> {
  %row = arith.constant dense<7> : tensor<1x3xi64>
  // FILL: bounds.mlir:[[@LINE+1]]:{{.*}}the slice reaches outside the tensor
  %u = tensor.insert_slice %row into %t[%i, 0] [1, 3] [1, 1] : tensor<1x3xi64> into tensor<?x3xi64>
  return %u : tensor<?x3xi64>
}

// RUN: %{call} reshape --input=6 --expected=6xi64=1,2,3,4,5,6
// RUN: not %{call} reshape --input=7 2>&1 | FileCheck %s --check-prefix=RESHAPE
// RUN: not %{call} reshape --input=-6 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// This many times 8 bytes wraps around to the true size.
// RUN: not %{call} reshape --input=2305843009213693958 2>&1 | FileCheck %s --check-prefix=HUGE
// NEGATIVE: a tensor has a negative extent
// HUGE: a tensor is too large to address
func.func @reshape(%t: tensor<?x3xi64>, %n: index) -> tensor<?xi64> {
  %shape = tensor.from_elements %n : tensor<1xindex>
  // RESHAPE: bounds.mlir:[[@LINE+1]]:{{.*}}the new shape does not have the size of the old one
  %u = tensor.reshape %t(%shape) : (tensor<?x3xi64>, tensor<1xindex>) -> tensor<?xi64>
  return %u : tensor<?xi64>
}
