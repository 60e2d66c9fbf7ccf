// DEFINE: %{with} = passlens-opt %s --split-input-file --iree-hal-materialize-target-devices=defaultDevice
// RUN: %{with}=1 | FileCheck %s
// RUN: %{with}=__device_1 | FileCheck %s
// RUN: not %{with}=2 2>&1 | FileCheck %s --check-prefix=MISSING -DNAME=__device_2
// RUN: not %{with}=-1 2>&1 | FileCheck %s --check-prefix=MISSING -DNAME=-1

// MISSING: the default device @[[NAME]] is not a device global; the devices are: @__device_0, @__device_1
// CHECK: module @option attributes {stream.affinity.default = #hal.device.affinity<@__device_1>}
module @option attributes {hal.device.targets = [#hal.device.ordinal<0>, #hal.device.ordinal<1>]} {}

// -----

// CHECK: module @attribute_wins attributes {stream.affinity.default = #hal.device.affinity<@__device_0>}
module @attribute_wins attributes {hal.device.targets = [#hal.device.ordinal<0>, #hal.device.ordinal<1>],
                                   hal.device.default = 0} {}
