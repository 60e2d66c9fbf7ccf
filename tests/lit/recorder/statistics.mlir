// The counters of all threads are added up.
// DEFINE: %{pipeline} = --pipeline 'func.func(iree-dispatch-creation-convert-tensor-to-flow)'
// RUN: passlens steps %s %{pipeline} --json | FileCheck %s --check-prefix JSON
// JSON: "name": "num-slow-copy-dispatches",
// JSON-NEXT: "value": 2

// RUN: passlens-opt %s %{pipeline} --mlir-pass-statistics 2>&1 | FileCheck %s
// CHECK: (S) 2 num-slow-copy-dispatches - Dispatches

func.func @first(%t: tensor<4x4xf32>) -> tensor<2x2xf32> {
  %0 = tensor.extract_slice %t[1, 1] [2, 2] [1, 1] : tensor<4x4xf32> to tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

func.func @second(%t: tensor<4x4xf32>) -> tensor<2x2xf32> {
  %0 = tensor.extract_slice %t[0, 1] [2, 2] [1, 1] : tensor<4x4xf32> to tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
