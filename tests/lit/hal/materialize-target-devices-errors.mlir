// RUN: passlens-opt %s --split-input-file --iree-hal-materialize-target-devices --verify-diagnostics \
// RUN:   --mlir-print-ir-after-failure 2>&1 | FileCheck %s

// A failed run changes nothing.
// CHECK-NOT: util.global private @__device
// CHECK: module @last attributes {hal.device.default = "typo", hal.device.targets =
// CHECK-NOT: util.global

// expected-error @+1 {{must be an array or a dictionary}}
module attributes {hal.device.targets = #hal.device.ordinal<0>} {}

// -----

// expected-error @+1 {{invalid device targets specified: "cpu"}}
module attributes {hal.device.targets = [#hal.device.ordinal<0>, "cpu"]} {}

// -----

// expected-error @+1 {{invalid device targets specified: []}}
module attributes {hal.device.targets = [[]]} {}

// -----

// expected-error @+1 {{invalid device targets specified}}
module attributes {hal.device.targets = [[#hal.device.ordinal<0>, 3]]} {}

// -----

// expected-error @+1 {{cannot declare device @b, because that name is taken}}
module attributes {hal.device.targets = {a = #hal.device.ordinal<0>, b = #hal.device.ordinal<1>}} {
  func.func private @b()
}

// -----

// expected-error @+1 {{must be a device's name or a non-negative integer, not true}}
module attributes {hal.device.targets = [#hal.device.ordinal<0>], hal.device.default = true} {}

// -----

// expected-error @+1 {{must be a device's name or a non-negative integer, not -1}}
module attributes {hal.device.targets = [#hal.device.ordinal<0>], hal.device.default = -1} {}

// -----

// expected-error @+1 {{must be a device's name or a non-negative integer, not @a}}
module attributes {hal.device.targets = {a = #hal.device.ordinal<0>}, hal.device.default = @a} {}

// -----

// expected-error @+1 {{the default device @__device_1 is not a device global}}
module attributes {hal.device.targets = [#hal.device.ordinal<0>], hal.device.default = 1} {}

// -----

// expected-error @+1 {{the default device @__device_0 is not a device global; the devices are: @a}}
module attributes {hal.device.targets = {a = #hal.device.ordinal<0>}, hal.device.default = 0} {}

// -----

// expected-error @+1 {{the default device @count is not a device global; the devices are: none}}
module attributes {hal.device.default = "count"} {
  util.global private @count : i32
}

// -----

// expected-error @+1 {{the default device @typo is not a device global}}
module @last attributes {hal.device.targets = [#hal.device.ordinal<0>], hal.device.default = "typo"} {}
