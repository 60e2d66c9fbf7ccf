// RUN: passlens-opt %s --split-input-file --iree-hal-materialize-target-devices | FileCheck %s

// An array: one device for each entry, in order, and a nested list is one device.
// CHECK-LABEL: module @array attributes {stream.affinity.default = #hal.device.affinity<@__device_0>} {
// CHECK-NEXT: util.global private @__device_0 = #hal.device.ordinal<5>
// CHECK-NEXT: util.global private @__device_1 = #hal.device.alias<"local">
// CHECK-NEXT: util.global private @__device_2 = #hal.device.select<[#hal.device.ordinal<1> : !hal.device, #hal.device.fallback<@__device_0> : !hal.device]>
// CHECK-NEXT: util.global private @mine
module @array attributes {hal.device.targets = [
    #hal.device.ordinal<5>, [#hal.device.alias<"local">],
    [#hal.device.ordinal<1>, #hal.device.fallback<@__device_0>]]} {
  util.global private @mine : i32
}

// -----

// CHECK-LABEL: module @sorted attributes {stream.affinity.default = #hal.device.affinity<@apple>} {
// CHECK-NEXT: @apple = #hal.device.ordinal<1>
// CHECK-NEXT: @pear = #hal.device.ordinal<0>
module @sorted attributes {hal.device.targets = {pear = #hal.device.ordinal<0>,
                                                 apple = #hal.device.ordinal<1>}} {}

// -----

// CHECK-LABEL: module @unsigned attributes {stream.affinity.default = #hal.device.affinity<@__device_1>}
module @unsigned attributes {hal.device.targets = [#hal.device.ordinal<0>, #hal.device.ordinal<1>],
                             hal.device.default = 1 : ui32} {}

// -----

// CHECK-LABEL: module @no_list attributes {stream.affinity.default = #hal.device.affinity<@mine>}
module @no_list attributes {hal.device.default = "mine"} {
  util.global private @mine = #hal.device.ordinal<0>
}

// -----

// CHECK-LABEL: module @no_default {
// CHECK-NOT: stream.affinity
module @no_default attributes {hal.device.targets = []} {
  func.func @f(%x: tensor<4xf32>) { return }
}

// -----

// The first new device does not displace a default that the module has.
// CHECK-LABEL: module @kept attributes {stream.affinity.default = #hal.device.affinity<@mine>}
// CHECK: @f(%{{.*}}: tensor<4xf32> {stream.affinity = #hal.device.affinity<@mine>})
module @kept attributes {hal.device.targets = [#hal.device.ordinal<0>],
                         stream.affinity.default = #hal.device.affinity<@mine>} {
  util.global private @mine = #hal.device.ordinal<1>
  func.func @f(%x: tensor<4xf32>) { return }
}

// -----

// CHECK-LABEL: module @replaced attributes {stream.affinity.default = #hal.device.affinity<@b>}
module @replaced attributes {hal.device.targets = {a = #hal.device.ordinal<0>, b = #hal.device.ordinal<1>},
                             hal.device.default = "b",
                             stream.affinity.default = #hal.device.affinity<@a>} {}

// -----

// CHECK-LABEL: module @signatures
module @signatures attributes {hal.device.targets = {a = #hal.device.ordinal<0>, b = #hal.device.ordinal<1>}} {
  // CHECK: @kinds(
  // CHECK-SAME: tensor<?xf32> {stream.affinity = #hal.device.affinity<@a>, user.note},
  // CHECK-SAME: !stream.resource<*> {stream.affinity = #hal.device.affinity<@a>},
  // CHECK-SAME: tensor<f32> {stream.affinity = #hal.device.affinity<@b>},
  // CHECK-SAME: tensor<*xf32>, %{{.*}}: memref<4xf32>, %{{.*}}: i32)
  // CHECK-SAME: -> (tensor<?xf32> {stream.affinity = #hal.device.affinity<@a>}, i32)
  func.func @kinds(%a: tensor<?xf32> {user.note}, %b: !stream.resource<*>,
                   %c: tensor<f32> {stream.affinity = #hal.device.affinity<@b>},
                   %d: tensor<*xf32>, %e: memref<4xf32>, %f: i32) -> (tensor<?xf32>, i32) {
    return %a, %f : tensor<?xf32>, i32
  }

  // CHECK: @own(%{{.*}}: tensor<f32> {stream.affinity = #hal.device.affinity<@b>}) -> (tensor<f32> {stream.affinity = #hal.device.affinity<@b>})
  util.func public @own(%x: tensor<f32>) -> tensor<f32>
      attributes {stream.affinity = #hal.device.affinity<@b>} {
    util.return %x : tensor<f32>
  }

  // CHECK: @hidden(%{{.*}}: tensor<f32>) {
  func.func private @hidden(%x: tensor<f32>) { return }

  // CHECK: @nested(%{{.*}}: tensor<f32>) {
  module { func.func @nested(%x: tensor<f32>) { return } }
}
