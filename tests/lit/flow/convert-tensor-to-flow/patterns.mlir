// RUN: passlens-opt %s --iree-dispatch-creation-convert-tensor-to-flow | FileCheck %s
// RUN: passlens-opt %s --iree-flow-convert-to-flow | FileCheck %s

// CHECK-LABEL: @elements
// CHECK: %[[N:.+]] = tensor.dim
// CHECK: %[[X:.+]] = flow.tensor.load %arg0[%arg1] : tensor<?xi8>{%[[N]]}
// CHECK: flow.tensor.store %[[X]], %arg0[%arg2]
// CHECK: flow.tensor.splat %[[X]] : tensor<?xi8>{
// CHECK: flow.tensor.splat %[[X]] : tensor<1x1xi8>
// CHECK: tensor.empty() : tensor<2xi8>
// CHECK-COUNT-2: flow.tensor.store %[[X]]
func.func @elements(%t: tensor<?xi8>, %i: index, %j: index)
    -> (tensor<?xi8>, tensor<?xi8>, tensor<1x1xi8>, tensor<2xi8>) {
  %x = tensor.extract %t[%i] : tensor<?xi8>
  %0 = tensor.insert %x into %t[%j] : tensor<?xi8>
  %1 = linalg.fill ins(%x : i8) outs(%t : tensor<?xi8>) -> tensor<?xi8>
  %2 = tensor.from_elements %x : tensor<1x1xi8>
  %3 = tensor.from_elements %x, %x : tensor<2xi8>
  return %0, %1, %2, %3 : tensor<?xi8>, tensor<?xi8>, tensor<1x1xi8>, tensor<2xi8>
}

// CHECK-LABEL: @views
// CHECK: flow.tensor.bitcast %arg0 {{.*}}: tensor<6xf32> -> tensor<6xi32>
// CHECK: flow.tensor.reshape %arg0 : tensor<6xf32> -> tensor<?xf32>{%c6}
// CHECK: flow.tensor.reshape %arg0 {profile.tag} : tensor<6xf32> -> tensor<2x3xf32>
// CHECK: %[[WORD:.+]] = flow.tensor.load %arg1[%c1]
// CHECK: %[[N:.+]] = arith.index_cast %[[WORD]]
// CHECK: flow.tensor.reshape %arg0 : tensor<6xf32> -> tensor<3x?xf32>{%[[N]]}
func.func @views(%t: tensor<6xf32>, %shape: tensor<2xi32>)
    -> (tensor<6xi32>, tensor<?xf32>, tensor<2x3xf32>, tensor<3x?xf32>) {
  %0 = tensor.bitcast %t : tensor<6xf32> to tensor<6xi32>
  %1 = tensor.cast %t : tensor<6xf32> to tensor<?xf32>
  %2 = tensor.expand_shape %t [[0, 1]] output_shape [2, 3] {profile.tag} : tensor<6xf32> into tensor<2x3xf32>
  %3 = tensor.reshape %t(%shape) : (tensor<6xf32>, tensor<2xi32>) -> tensor<3x?xf32>
  return %0, %1, %2, %3 : tensor<6xi32>, tensor<?xf32>, tensor<2x3xf32>, tensor<3x?xf32>
}

// CHECK-LABEL: @concat_keeps_its_type
// CHECK: tensor.empty() : tensor<5x4xf32>
// CHECK: flow.tensor.update %arg0, %{{.+}}[%c0, %c0]
// CHECK: %[[ALL:.+]] = flow.tensor.update %arg1, %{{.+}}[%c2, %c0]
// CHECK: flow.tensor.reshape %[[ALL]] : tensor<5x4xf32> -> tensor<?x4xf32>{%c5}
func.func @concat_keeps_its_type(%a: tensor<2x4xf32>, %b: tensor<3x4xf32>) -> tensor<?x4xf32> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x4xf32>, tensor<3x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

// CHECK-LABEL: @kernel_code
// CHECK-NOT: flow.tensor
// CHECK-NOT: flow.dispatch.workgroups
// CHECK: flow.return
func.func @kernel_code(%t: tensor<4xf32>, %i: index) -> (tensor<4xf32>, tensor<2xf32>) {
  %0 = linalg.map outs(%t : tensor<4xf32>) (%unused: f32) {
    %x = tensor.extract %t[%i] : tensor<4xf32>
    linalg.yield %x : f32
  }
  %1 = flow.dispatch.region -> (tensor<2xf32>) {
    %x = tensor.extract %t[%i] : tensor<4xf32>
    %filled = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
    %even = tensor.extract_slice %filled[0] [2] [2] : tensor<4xf32> to tensor<2xf32>
    flow.return %even : tensor<2xf32>
  }
  return %0, %1 : tensor<4xf32>, tensor<2xf32>
}

// CHECK-LABEL: @left_alone
// CHECK-NOT: flow.
// CHECK: return
func.func @left_alone(%m: memref<4xf32>, %x: f32, %any: tensor<*xf32>, %t: tensor<4xf32>,
                      %shape: tensor<?xindex>)
    -> (index, index, tensor<*xi32>, tensor<*xf32>, tensor<2xindex>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  %0 = tensor.dim %any, %c0 : tensor<*xf32>
  %1 = tensor.rank %any : tensor<*xf32>
  %2 = tensor.bitcast %any : tensor<*xf32> to tensor<*xi32>
  %3 = tensor.reshape %t(%shape) : (tensor<4xf32>, tensor<?xindex>) -> tensor<*xf32>
  %4 = tensor.extract_slice %shape[0] [2] [2] : tensor<?xindex> to tensor<2xindex>
  %5 = tensor.splat %x : tensor<4xf32>
  return %0, %1, %2, %3, %4, %5
      : index, index, tensor<*xi32>, tensor<*xf32>, tensor<2xindex>, tensor<4xf32>
}
