// RUN: split-file %s %t
// DEFINE: %{devices} = passlens-opt --mlir-print-local-scope --passlens-pipeline='from=devices to=devices

// RUN: %{devices}' %t/plain.mlir | FileCheck %s --check-prefix=CPU
// CPU: stream.affinity.default = #hal.device.affinity<@__device_0>
// CPU: @__device_0 = #hal.device.target<"local", [#hal.executable.target<"llvm-cpu", "shared-object", {cpu = "

// The first is the default, though a dictionary sorts it last.
// RUN: %{devices} devices={zed=vulkan,cpu},gpu' %t/plain.mlir | FileCheck %s --check-prefix=TWO
// TWO: stream.affinity.default = #hal.device.affinity<@zed>
// TWO: @__device_1 = #hal.device.select<[#hal.device.target<"cuda"{{.*}}, #hal.device.target<"vulkan"
// TWO: @zed = #hal.device.select<[#hal.device.target<"vulkan"{{.*}}, #hal.device.target<"local"

// RUN: not %{devices} devices=tpu' %t/plain.mlir 2>&1 | FileCheck %s --check-prefix=KIND
// KIND: --device 'tpu': unknown kind 'tpu'; use cpu, vulkan, cuda or gpu

// RUN: not %{devices} devices={a=cpu},{a=cpu}' %t/plain.mlir 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: --device names "a" twice

// RUN: %{devices} devices={worker=cpu}' %t/declared.mlir | FileCheck %s --check-prefix=RETARGET
// RETARGET: @main = #hal.device.target<"local", {ordinal = 2 : index}
// RETARGET: @worker = #hal.device.target<"local", [
// RETARGET: @f(%{{.*}}: tensor<f32> {stream.affinity = #hal.device.affinity<@worker>})
// RETARGET: to #hal.device.affinity<@worker, [1]>
// RETARGET: on #hal.device.affinity<@main>

// RUN: not %{devices} devices=cpu' %t/declared.mlir 2>&1 | FileCheck %s --check-prefix=OWN
// OWN: the module declares its own devices (@main, @worker); retarget one with --device NAME=KIND, all with --device '*=KIND'

// RUN: not %{devices}' %t/promise.mlir 2>&1 | FileCheck %s --check-prefix=PROMISE
// PROMISE: promise.mlir:2:{{.*}}@later is not {{.*}} the devices are: @__device_0. {{.*}}--device later=cpu

// RUN: not %{devices}' %t/cycle.mlir 2>&1 | FileCheck %s --check-prefix=CYCLE
// CYCLE: device @a falls back to itself

//--- plain.mlir
func.func @f() { return }

//--- declared.mlir
module attributes {hal.device.targets = {main = #hal.device.alias<"local"[2]>,
                                         worker = #hal.device.target<"cuda">}} {
  func.func @f(%x: tensor<f32> {iree.abi.affinity = #hal.device.promise<@worker>}) {
    %y = flow.tensor.transfer %x : tensor<f32> to #hal.device.promise<@worker, [1]>
    %z = flow.tensor.barrier %y : tensor<f32>
        on #hal.device.optimal<[#hal.device.promise<@main>, #hal.device.promise<@worker>]>
    return
  }
}

//--- promise.mlir
func.func @f(%x: tensor<f32>) {
  %y = flow.tensor.transfer %x : tensor<f32> to #hal.device.promise<@later>
  return
}

//--- cycle.mlir
module attributes {hal.device.targets = {a = #hal.device.fallback<@b>, b = #hal.device.fallback<@a>}} {}
