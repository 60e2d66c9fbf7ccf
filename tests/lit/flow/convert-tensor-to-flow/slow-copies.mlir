// RUN: passlens-opt %s --iree-dispatch-creation-convert-tensor-to-flow --allow-unregistered-dialect | FileCheck %s

// Outside values, then the extents of the tensors among them, then those of the result.
// CHECK-LABEL: @operand_order
// CHECK: %[[ROWS:.+]] = tensor.dim %arg0
// CHECK: flow.dispatch.workgroups(%arg0, %arg1, %arg2, %[[ROWS]], %arg2) {{.*}} -> tensor<?x2xf32>{%arg2}
// CHECK-SAME: profile.tag
// CHECK-SAME: (%[[IN:.+]]: !flow.dispatch.tensor<readonly:tensor<?x6xf32>>, %[[J:.+]]: index, %{{.+}}: index, %[[R:.+]]: index, %[[N:.+]]: index, %[[OUT:.+]]: !flow.dispatch.tensor<writeonly:tensor<?x2xf32>>)
// CHECK-NEXT: %[[PART:.+]] = flow.dispatch.tensor.load %[[IN]], offsets = [0, %[[J]]], sizes = [%[[N]], 2], strides = [1, 1] {{.*}}{%[[R]]} ->
// CHECK-NEXT: flow.dispatch.tensor.store %[[PART]], %[[OUT]], offsets = [0, 0], sizes = [%[[N]], 2]
func.func @operand_order(%t: tensor<?x6xf32>, %j: index, %n: index) -> tensor<?x2xf32> {
  %0 = tensor.extract_slice %t[0, %j] [%n, 2] [1, 1] {profile.tag} : tensor<?x6xf32> to tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// The source's fill is copied in, and the destination's is not.
// CHECK-LABEL: @tied_insert
// CHECK: %[[SPLAT:.+]] = flow.tensor.splat %arg0 : tensor<4x4xf32>
// CHECK: flow.dispatch.workgroups(%[[SPLAT]]) : (tensor<4x4xf32>) -> %[[SPLAT]] =
// CHECK-SAME: (%[[TARGET:.+]]: !flow.dispatch.tensor<readwrite:tensor<4x4xf32>>)
// CHECK-NOT: flow.dispatch.tensor.load
// CHECK: %[[ONES:.+]] = linalg.fill
// CHECK-NEXT: flow.dispatch.tensor.store %[[ONES]], %[[TARGET]], offsets = [0, 3], sizes = [4, 1]
func.func @tied_insert(%value: f32) -> tensor<4x4xf32> {
  %one = arith.constant 1.0 : f32
  %e = tensor.empty() : tensor<4x4xf32>
  %target = linalg.fill ins(%value : f32) outs(%e : tensor<4x4xf32>) -> tensor<4x4xf32>
  %f = tensor.empty() : tensor<4xf32>
  %column = linalg.fill ins(%one : f32) outs(%f : tensor<4xf32>) -> tensor<4xf32>
  %0 = tensor.insert_slice %column into %target[0, 3] [4, 1] [1, 1] : tensor<4xf32> into tensor<4x4xf32>
  return %0 : tensor<4x4xf32>
}

// CHECK-LABEL: @cheap_producers
// CHECK: %[[INDEX:.+]] = arith.addi %arg1, %arg1 : index
// CHECK: flow.dispatch.workgroups(%arg0, %arg2, %[[INDEX]])
// CHECK: arith.extf
// CHECK: arith.muli {{.*}} : i32
func.func @cheap_producers(%half: tensor<8xf16>, %i: index, %step: i32) -> tensor<2xf32> {
  %e = tensor.empty() : tensor<8xf32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
                          iterator_types = ["parallel"]}
      ins(%half : tensor<8xf16>) outs(%e : tensor<8xf32>) {
  ^bb0(%x: f16, %unused: f32):
    %y = arith.extf %x : f16 to f32
    linalg.yield %y : f32
  } -> tensor<8xf32>
  %offset = arith.addi %i, %i : index
  %square = arith.muli %step, %step : i32
  %stride = arith.index_cast %square : i32 to index
  %0 = tensor.extract_slice %wide[%offset] [2] [%stride] : tensor<8xf32> to tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @result_extent_stays_outside
// CHECK: %[[N:.+]] = arith.index_cast
// CHECK-NEXT: flow.dispatch.workgroups(%arg0, %[[N]], %[[N]])
func.func @result_extent_stays_outside(%t: tensor<8xf32>, %count: i32) -> tensor<?xf32> {
  %n = arith.index_cast %count : i32 to index
  %0 = tensor.extract_slice %t[0] [%n] [2] : tensor<8xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// Extents come from producers, in the order in which they are asked for.
// CHECK-LABEL: @extents_in_order
// CHECK-NOT: tensor.dim
// CHECK: flow.dispatch.workgroups(%{{.+}}, %arg1, %arg1, %arg2, %arg1)
func.func @extents_in_order(%t: tensor<64xf32>, %n: index, %m: index) -> tensor<?x1xf32> {
  %c0 = arith.constant 0 : index
  %0 = flow.tensor.reshape %t : tensor<64xf32> -> tensor<?x?xf32>{%n, %m}
  %rows = tensor.dim %0, %c0 : tensor<?x?xf32>
  %1 = tensor.extract_slice %0[0, 0] [%rows, 1] [1, 1] : tensor<?x?xf32> to tensor<?x1xf32>
  return %1 : tensor<?x1xf32>
}
