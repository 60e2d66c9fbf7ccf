// RUN: passlens steps %s --json \
// RUN:   --pipeline 'func.func(iree-dispatch-creation-convert-tensor-to-flow)' | FileCheck %s

// Neither the dead slices nor the one that the insert's kernel reads for itself is counted.
// CHECK: "name": "num-slow-copy-dispatches"
// CHECK-NEXT: "value": 2
func.func @two(%a: tensor<8xf32>, %b: tensor<8xf32>) -> (tensor<8xf32>, tensor<2xf32>, tensor<2xf32>) {
  %dead = tensor.extract_slice %a[0] [3] [3] : tensor<8xf32> to tensor<3xf32>
  %dead_too = tensor.insert_slice %dead into %b[0] [3] [2] : tensor<3xf32> into tensor<8xf32>
  %even = tensor.extract_slice %a[0] [4] [2] : tensor<8xf32> to tensor<4xf32>
  %0 = tensor.insert_slice %even into %b[1] [4] [2] : tensor<4xf32> into tensor<8xf32>
  %1 = tensor.extract_slice %a[0] [2] [5] : tensor<8xf32> to tensor<2xf32>
  %2 = tensor.extract_slice %a[0] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %0, %1, %2 : tensor<8xf32>, tensor<2xf32>, tensor<2xf32>
}
