// RUN: passlens-opt %s --passlens-pipeline=to=input --allow-unregistered-dialect | FileCheck %s

// CHECK: util.global private mutable @seed = dense<7> : tensor<i64>
ml_program.global private mutable @seed(dense<7> : tensor<i64>) : tensor<i64>

// CHECK: func.func private @printMemrefI64(memref<*xi64>)
util.func private @printMemrefI64(tensor<*xi64>)

// CHECK-NOT: @inlined
util.func private @inlined() -> tensor<i64> {
  %0 = ml_program.global_load @seed : tensor<i64>
  util.return %0 : tensor<i64>
}

// CHECK: func.func private @placed(
// CHECK-NOT: abi.signature
util.func private @placed(%t: tensor<i64>) -> tensor<i64>
    attributes {stream.affinity = #hal.device.promise<@gpu>} {
  // CHECK: linalg.generic {{.*}}profile.tag
  // CHECK: arith.addi %{{.+}}, %{{.+}} : i64
  %0 = arith.addi %t, %t {profile.tag} : tensor<i64>
  util.return %0 : tensor<i64>
}

// CHECK: func.func @main(%arg0: i32 {a.b}) attributes {a.c, abi.signature = (i32) -> ()}
// CHECK: %[[SEED:.+]] = util.global.load @seed
// CHECK: %[[NEXT:.+]] = call @placed(%[[SEED]])
// CHECK: util.global.store %[[NEXT]], @seed
// CHECK: %[[BUFFER:.+]] = bufferization.to_buffer %[[NEXT]]
// CHECK: %[[ANY:.+]] = memref.cast %[[BUFFER]] : memref<i64> to memref<*xi64>
// CHECK: call @printMemrefI64(%[[ANY]])
util.func @main(%unused: i32 {a.b}) attributes {a.c} {
  %0 = util.call @inlined() : () -> tensor<i64>
  %1 = util.call @placed(%0) : (tensor<i64>) -> tensor<i64>
  ml_program.global_store @seed = %1 : tensor<i64>
  %any = tensor.cast %1 : tensor<i64> to tensor<*xi64>
  util.call @printMemrefI64(%any) : (tensor<*xi64>) -> ()
  util.return
}
