// Nothing moves between the dispatches, and the constant is uploaded once.
// RUN: passlens run %s --device vulkan --input=4xf32=1 --timeline | FileCheck %s
// CHECK: device: vulkan
// CHECK-NEXT: at 0.00 us for {{.*}} upload 16 bytes
// CHECK-NEXT: upload 16 bytes
// CHECK-COUNT-3: dispatch main_dispatch_0
// CHECK-NEXT: download 16 bytes
// CHECK-NOT: {{.}}

// RUN: passlens run %s --input=4xf32=1 --timeline --json | FileCheck %s --check-prefix=JSON
// JSON: "timeline":[{"bytes":0,"kind":"dispatch","name":"main_dispatch_0{{[^"]*}}","seconds":{{[0-9.e-]+}},"start":0.0},
// RUN: passlens run %s --device vulkan --input=4xf32=1 --json | FileCheck %s --check-prefix=PLAIN
// PLAIN: "kind":"vulkan",{{.*}}"software":true,"timeline":[]

func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %first = arith.constant 0 : index
  %one = arith.constant 1 : index
  %end = arith.constant 3 : index
  %result = scf.for %i = %first to %end step %one iter_args(%y = %x) -> tensor<4xf32> {
    %factors = util.unfoldable_constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
    %next = arith.mulf %y, %factors : tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %result : tensor<4xf32>
}
