// RUN: passlens-opt %s | passlens-opt | FileCheck %s
// RUN: passlens-opt %s --mlir-print-op-generic | passlens-opt --emit-bytecode | passlens-opt | FileCheck %s

// CHECK-LABEL: @tensors
func.func @tensors(%t: tensor<?x6xf32>, %d: index, %n: index, %s: tensor<f32>) {
  // CHECK: %0 = flow.tensor.slice %arg0[%arg2, %arg2 for %arg2, %arg1] : tensor<?x6xf32>{%arg1} -> tensor<?x6xf32>{%arg2}
  %a = flow.tensor.slice %t[%n, %n for %n, %d] : tensor<?x6xf32>{%d} -> tensor<?x6xf32>{%n}
  // CHECK: flow.tensor.update %0, %arg0[%arg2, %arg2] : tensor<?x6xf32>{%arg2} -> %arg0 as tensor<?x6xf32>{%arg1}
  %b = flow.tensor.update %a, %t[%n, %n] : tensor<?x6xf32>{%n} -> %undefined as tensor<?x6xf32>{%d}
  // CHECK: flow.tensor.reshape %arg0 : tensor<?x6xf32>{%arg1} -> tensor<?x2x3xf32>{%arg1}
  %c = flow.tensor.reshape %t : tensor<?x6xf32>{%d} -> tensor<?x2x3xf32>{%d}
  // CHECK: flow.tensor.bitcast %arg0 : tensor<?x6xf32>{%arg1} -> tensor<?x6xi32>{%arg1}
  %e = flow.tensor.bitcast %t : tensor<?x6xf32>{%d} -> tensor<?x6xi32>{%d}
  // CHECK: %[[V:.*]] = flow.tensor.load %arg3 : tensor<f32>
  %v = flow.tensor.load %s : tensor<f32>
  // CHECK: flow.tensor.store %[[V]], %arg0[%arg2, %arg2] : tensor<?x6xf32>{%arg1}
  %f = flow.tensor.store %v, %t[%n, %n] : tensor<?x6xf32>{%d}
  // CHECK: flow.tensor.splat %[[V]] : tensor<?xf32>{%arg2}
  %g = flow.tensor.splat %v : tensor<?xf32>{%n}
  // CHECK: flow.tensor.empty : tensor<?xf32>{%arg2}
  %h = flow.tensor.empty : tensor<?xf32>{%n}
  // CHECK: flow.tensor.tie_shape %arg0 : tensor<?x6xf32>{%arg1}
  %i = flow.tensor.tie_shape %t : tensor<?x6xf32>{%d}
  // CHECK: flow.tensor.transfer %arg0 : tensor<?x6xf32>{%arg1} to "there"
  %j = flow.tensor.transfer %t : tensor<?x6xf32>{%d} to "there"
  // CHECK: flow.tensor.barrier %arg3 : tensor<f32> on "here"
  %k = flow.tensor.barrier %s : tensor<f32> on "here"
  // CHECK: flow.tensor.dynamic_constant dense<1> : tensor<4xi8> -> tensor<?xi8>
  %l = flow.tensor.dynamic_constant dense<1> : tensor<4xi8> -> tensor<?xi8>
  return
}

// CHECK-LABEL: @inline_dispatches
func.func @inline_dispatches(%t: tensor<?x9xf32>, %n: index) {
  // CHECK: flow.dispatch.region[%arg1] -> (tensor<?x9xf32>{%arg1}) {
  // CHECK-NEXT: flow.return %arg0 : tensor<?x9xf32>
  %a = flow.dispatch.region[%n] -> (tensor<?x9xf32>{%n}) { flow.return %t : tensor<?x9xf32> }
  // CHECK: flow.dispatch.workgroups[%arg1](%arg0, %arg1) : (tensor<?x9xf32>{%arg1}, index) -> (%arg0{%arg1}, tensor<2xf32>) =
  // CHECK-SAME: (%[[IN:.*]]: !flow.dispatch.tensor<readwrite:tensor<?x9xf32>>, %[[N:.*]]: index, %[[OUT:.*]]: !flow.dispatch.tensor<writeonly:tensor<2xf32>>) {
  %b:2 = flow.dispatch.workgroups[%n](%t, %n) : (tensor<?x9xf32>{%n}, index) -> (%t{%n}, tensor<2xf32>) =
      (%in: !flow.dispatch.tensor<readwrite:tensor<?x9xf32>>, %m: index, %out: !flow.dispatch.tensor<writeonly:tensor<2xf32>>) {
    // CHECK: %[[ID:.*]] = flow.dispatch.workgroup.id[0] : index
    %id = flow.dispatch.workgroup.id[0] : index
    // CHECK: flow.dispatch.workgroup.count[1] : index
    %count = flow.dispatch.workgroup.count[1] : index
    // CHECK: flow.dispatch.workgroup.size[2] : index
    %size = flow.dispatch.workgroup.size[2] : index
    // CHECK: flow.dispatch.tensor.load %[[IN]], offsets = [%[[ID]], 1], sizes = [1, 2], strides = [1, 3] : !flow.dispatch.tensor<readwrite:tensor<?x9xf32>>{%[[N]]} -> tensor<2xf32>
    %p = flow.dispatch.tensor.load %in, offsets = [%id, 1], sizes = [1, 2], strides = [1, 3]
        : !flow.dispatch.tensor<readwrite:tensor<?x9xf32>>{%m} -> tensor<2xf32>
    // CHECK: flow.dispatch.tensor.store %{{.*}}, %[[OUT]], offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !flow.dispatch.tensor<writeonly:tensor<2xf32>>
    flow.dispatch.tensor.store %p, %out, offsets = [0], sizes = [2], strides = [1]
        : tensor<2xf32> -> !flow.dispatch.tensor<writeonly:tensor<2xf32>>
    flow.return
  // CHECK: } count(%{{.*}}: index) -> (index, index, index) {
  } count(%x: index) -> (index, index, index) {
    flow.return %x, %x, %x : index, index, index
  }
  return
}

// CHECK: flow.executable private @exe {
flow.executable private @exe {
  // CHECK-NEXT: flow.executable.export public @kernel
  flow.executable.export @kernel
  builtin.module {
    func.func @kernel(%in: !flow.dispatch.tensor<readwrite:tensor<?xf32>>, %n: index) { return }
  }
}

func.func @outlined_dispatch(%t: tensor<?xf32>, %n: index) {
  // CHECK: flow.dispatch @exe::@kernel(%arg0, %arg1) {a.b} : (tensor<?xf32>{%arg1}, index) -> %arg0 as tensor<?xi32>{%arg1}
  %r = flow.dispatch @exe::@kernel(%t, %n) {a.b} : (tensor<?xf32>{%n}, index) -> %t as tensor<?xi32>{%n}
  return
}
