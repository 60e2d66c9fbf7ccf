// RUN: passlens-opt %s --passlens-pipeline=to=flow --allow-unregistered-dialect | FileCheck %s

// CHECK: module attributes {jax.version = 4 : i64
module attributes {jax.version = 4} {
  util.global private @other = #hal.device.target<"local"> : !hal.device

  // CHECK: func.func @main(%arg0: tensor<1x4x4xf32> {jax.name = "x"
  // CHECK: flow.dispatch {{.*}}elementwise{{.*}} {jax.layer = "first"}
  // CHECK: flow.dispatch {{.*}}matmul{{.*}} {stream.affinity = #hal.device.affinity<@other>}
  func.func @main(%x: tensor<1x4x4xf32> {jax.name = "x"}) -> tensor<1x4x4xf32> {
    %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
    %0 = tosa.exp %x {jax.layer = "first"} : (tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
    %1 = tosa.matmul %0, %x, %zero, %zero {stream.affinity = #hal.device.affinity<@other>}
        : (tensor<1x4x4xf32>, tensor<1x4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4xf32>
    return %1 : tensor<1x4x4xf32>
  }
}
