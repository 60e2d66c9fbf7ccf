// RUN: passlens-opt %s --passlens-stream-flatten-control-flow | FileCheck %s

// The outer loop carries nothing, but must make room for the blocks of the inner one.
// CHECK-LABEL: @nest(
// CHECK-NOT:  scf.
// CHECK:      ^bb{{.*}}: tensor<4xf32>):
// CHECK:      scf.for {{.*}} -> (f32)
// CHECK-NEXT:   flow.tensor.load
// CHECK-NEXT:   scf.yield
// CHECK-NOT:  scf.
func.func @nest(%x: tensor<4xf32>, %n: index, %v: f32) {
  scf.for %i = %n to %n step %n {
    %y = scf.for %j = %n to %n step %n iter_args(%t = %x) -> tensor<4xf32> {
      %last = scf.for %k = %n to %n step %n iter_args(%unused = %v) -> f32 {
        %element = flow.tensor.load %t[%k] : tensor<4xf32>
        scf.yield %element : f32
      }
      %u = flow.tensor.store %last, %t[%j] : tensor<4xf32>
      scf.yield %u : tensor<4xf32>
    }
  }
  return
}
