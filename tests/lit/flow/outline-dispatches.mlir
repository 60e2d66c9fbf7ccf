// RUN: passlens-opt %s --passlens-pipeline='from=flow to=flow' --split-input-file \
// RUN:   --verify-diagnostics | FileCheck %s

// The two layers differ only in their weights, so they share a kernel.
// CHECK: flow.executable private @layers_dispatch_0 {
// CHECK-NEXT: flow.executable.export public @[[KERNEL:layers_dispatch_0_matvec_2xf32]]
// CHECK-NOT: flow.executable private
// CHECK: func.func @layers(
// CHECK-COUNT-2: flow.dispatch @layers_dispatch_0::@[[KERNEL]](
func.func @layers(%x: tensor<2xf32>) -> tensor<2xf32> {
  %zero = arith.constant dense<0.0> : tensor<2xf32>
  %w = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %v = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %0 = linalg.matvec ins(%w, %x : tensor<2x2xf32>, tensor<2xf32>) outs(%zero : tensor<2xf32>) -> tensor<2xf32>
  %1 = linalg.matvec ins(%v, %0 : tensor<2x2xf32>, tensor<2xf32>) outs(%zero : tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// -----
// The name is taken, and the extent is passed once.
// CHECK: flow.executable private @[[FREE:f_dispatch_0_[0-9]+]]
// CHECK: func.func @f(
// CHECK: flow.dispatch @[[FREE]]::@{{.*}}(%arg0, %[[N:[a-z0-9]+]]) : (tensor<?xf32>{%[[N]]}, index) -> tensor<?xf32>{%[[N]]}
func.func private @f_dispatch_0()
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.exp ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----
func.func @no_bindings() -> tensor<f32> {
  // expected-error @+1 {{needs a block argument for each operand}}
  %0 = flow.dispatch.workgroups() : () -> tensor<f32> = () { flow.return }
  return %0 : tensor<f32>
}
