// The devices sum in another order than the reference, and large terms cancel. That is no fault,
// although the fixed tolerance that would suit one operation is exceeded.
// RUN: passlens verify %s --save-in ''
// RUN: passlens verify %s --save-in '' --device vulkan
// RUN: %{status} 1 passlens verify %s --save-in '' --atol=1e-5 --rtol=1e-5
// RUN: sed s/f32/bf16/g %s | sed s/1000x/64x/g | passlens verify - --save-in ''

// Modules with devices of their own, and modules of tests, need no more flags.
// RUN: passlens verify %{root}/samples/default.mlir --save-in '' --device '*=cpu' | FileCheck %s
// CHECK: dispatches agree with the reference
// CHECK-NEXT: device: cpu
// CHECK-NOT: vulkan
// RUN: passlens verify %S/../execute/layers.mlir --save-in ''
// RUN: passlens verify %S/../execute/control-flow.mlir --save-in '' --tests

func.func @main(%x: tensor<256x1000xf32>) -> tensor<256xf32> {
  %zeros = arith.constant dense<0.0> : tensor<256xf32>
  %large = arith.constant dense<1000.0> : tensor<256x1000xf32>
  %terms = arith.mulf %x, %large : tensor<256x1000xf32>
  %sums = linalg.reduce { arith.addf } ins(%terms : tensor<256x1000xf32>) outs(%zeros : tensor<256xf32>) dimensions = [1]
  return %sums : tensor<256xf32>
}
