// DEFINE: %{verify} = passlens verify %s --save-in ''

// RUN: %{status} 1 %{verify} --function=root --input=4,9,-1,-2 | FileCheck %s --check-prefix=NAN
// RUN: %{verify} --function=root --input=4,9,-1,-2 --allow-non-finite
// A NaN that was given is only passed along.
// RUN: %{verify} --function=root --input=4,9,nan,1
func.func @root(%x: tensor<4xf32>) -> tensor<4xf32> {
  // NAN: non-finite.mlir:[[#@LINE+3]]:8: dispatch 1, {{.*}}, makes a NaN
  // NAN: element [2] of result 0, a 4xf32; 2 of 4 elements are at fault
  // NAN: nan on the reference, so the cause is in the program or its inputs
  %y = math.sqrt %x : tensor<4xf32>
  return %y : tensor<4xf32>
}

// RUN: %{status} 1 %{verify} --function=divide --input=1 --input=1,0,1,1 | FileCheck %s --check-prefix=INF -D#AT=1
// The infinity of element 0 was given, and that of element 3 is an overflow.
// RUN: %{status} 1 %{verify} --function=divide --input=inf,1,1,1e30 --input=1e-30 | FileCheck %s --check-prefix=INF -D#AT=3
// INF: makes an infinity
// INF: element {{\[}}[[#AT]]] of result 0, a 4xf32; 1 of 4 elements is at fault
func.func @divide(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %z = arith.divf %x, %y : tensor<4xf32>
  return %z : tensor<4xf32>
}

// The mask's infinities are asked for, and the sigmoid's overflow does not reach the result.
// RUN: %{verify} --function=mask --input=-200,-200,3,4 --input=1,0,0,1 | FileCheck %s --check-prefix=MASK
// RUN: %{verify} --function=mask --input=-200,-200,3,4 --input=1,0,0,1 --device vulkan | FileCheck %s --check-prefix=MASK
// MASK: {{[1-9]}} dispatch{{.*}} with the reference
func.func @mask(%x: tensor<4xf32>, %keep: tensor<4xi1>) -> tensor<4xf32> {
  %one = arith.constant dense<1.0> : tensor<4xf32>
  %lowest = arith.constant dense<0xFF800000> : tensor<4xf32>
  %negated = arith.negf %x : tensor<4xf32>
  %power = math.exp %negated : tensor<4xf32>
  %sum = arith.addf %one, %power : tensor<4xf32>
  %sigmoid = arith.divf %one, %sum : tensor<4xf32>
  %masked = arith.select %keep, %sigmoid, %lowest : tensor<4xi1>, tensor<4xf32>
  return %masked : tensor<4xf32>
}
