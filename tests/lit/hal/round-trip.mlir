// RUN: passlens-opt %s | passlens-opt | FileCheck %s
// RUN: passlens-opt %s --mlir-print-op-generic | passlens-opt | FileCheck %s
// RUN: passlens-opt %s --emit-bytecode | passlens-opt | FileCheck %s

// CHECK-DAG: #[[OBJECT:executable_target_shared_object]] = #hal.executable.target<"llvm-cpu", "shared-object", {cpu = "generic"}>
// CHECK-DAG: #[[SPIRV:executable_target_spirv]] = #hal.executable.target<"vulkan", "spirv">
// CHECK-DAG: #[[LOCAL:device_target_local]] = #hal.device.target<"local", {ordinal = 1 : index}, [#[[OBJECT]]]> : !hal.device
// CHECK-DAG: #[[VULKAN:device_target_vulkan]] = #hal.device.target<"vulkan", [#[[SPIRV]]]> : !hal.device
// CHECK-DAG: #[[CUDA:device_target_cuda]] = #hal.device.target<"cuda"> : !hal.device
#object = #hal.executable.target<"llvm-cpu", "shared-object", {cpu = "generic"}>
#spirv = #hal.executable.target<"vulkan", "spirv", {}>

// CHECK: stream.topology = #hal.device.topology<links = [(@a -> @b = {unified_memory = true, transparent_access = true}), (@b -> @a = {}, {speed = 3 : i64})]>
module attributes {stream.topology = #hal.device.topology<links = [
    (@a -> @b = {transparent_access = true, unified_memory = true}),
    (@b -> @a = {unified_memory = false}, {speed = 3})]>} {

// CHECK: @a = #[[LOCAL]]
util.global private @a = #hal.device.target<"local", {ordinal = 1 : index}, [#object]> : !hal.device
// CHECK: @b = #hal.device.select<[#[[VULKAN]], #[[CUDA]], #hal.device.fallback<@a> : !hal.device]> : !hal.device
util.global private @b = #hal.device.select<[
  #hal.device.target<"vulkan", [#spirv]>, #hal.device.target<"cuda">, #hal.device.fallback<@a>]>
// CHECK: @c = #hal.device.alias<"local"[2], {k = "v"}> : !hal.device
util.global private @c = #hal.device.alias<"local"[2], {k = "v"}> : !hal.device
// CHECK: @d = #hal.device.ordinal<1> : !hal.device
util.global private @d = #hal.device.ordinal<1> : !hal.device

// CHECK: any = #hal.device.affinity<@a>
// CHECK-SAME: either = #hal.device.optimal<[#hal.device.affinity<@a>, #hal.device.promise<@later, [1]>]>
// CHECK-SAME: some = #hal.device.affinity<@a, [0, 3, 63]>
func.func private @affinities() attributes {
  any = #hal.device.affinity<@a>,
  either = #hal.device.optimal<[#hal.device.affinity<@a>, #hal.device.promise<@later, [1]>]>,
  some = #hal.device.affinity<@a, [63, 0, 3]>
}

// CHECK: hal.executable private @kernels {
// CHECK-NEXT: hal.executable.variant public @cpu target(#[[OBJECT]]) {
// CHECK-NEXT: hal.executable.export public @scale attributes {workgroups = 4 : i64}
hal.executable private @kernels {
  hal.executable.variant @cpu target(#object) {
    hal.executable.export @scale attributes {workgroups = 4}
  }
}

// CHECK-LABEL: @devices
func.func @devices(%i: index) -> (i1, i1) {
  // CHECK-NEXT: %[[FOUND:.+]] = hal.device.find "local" ordinal(0) formats(["shared-object"]) : !hal.device
  %found = hal.device.find "local" ordinal(0) formats(["shared-object"]) : !hal.device
  // CHECK-NEXT: %[[NTH:.+]] = hal.device.get %arg0 : !hal.device
  %nth = hal.device.get %i : !hal.device
  // CHECK-NEXT: hal.device.is_present %[[NTH]]
  %present = hal.device.is_present %nth
  // CHECK-NEXT: hal.device.require %[[FOUND]], "a CPU"
  hal.device.require %found, "a CPU"
  // CHECK-NEXT: hal.device.match.id %[[FOUND]], pattern = ["say \22*\22"] : (!hal.device) -> i1
  %matches = hal.device.match.id %found, pattern = ["say \"*\""] : (!hal.device) -> i1
  return %present, %matches : i1, i1
}

// CHECK-LABEL: @switch
func.func @switch(%device: !hal.device, %x: f32, %n: i32) -> f32 {
  // CHECK-NEXT: hal.device.switch(%arg0 : !hal.device) -> f32
  // CHECK-NEXT: #hal.match.all<[#hal.device.match.id<"gpu*">, #hal.match.any<[]>]>(%[[P:.+]] = %arg1 : f32, %{{.+}} = %arg2 : i32) {
  // CHECK-NEXT:   hal.return %[[P]] : f32
  // CHECK-NEXT: },
  // CHECK-NEXT: #hal.match.always() {
  // CHECK:      } attributes {note}
  %r = hal.device.switch(%device : !hal.device) -> f32
    #hal.match.all<[#hal.device.match.id<"gpu*">, #hal.match.any<[]>]>(%x = %x : f32, %q = %n : i32) {
      hal.return %x : f32
    },
    #hal.match.always() {
      %zero = arith.constant 0.0 : f32
      cf.br ^exit
    ^exit:
      hal.return %zero : f32
    } attributes {note}
  return %r : f32
}

// CHECK-LABEL: @buffers
func.func @buffers(%device: !hal.device, %n: index, %byte: i8) {
  // CHECK-NEXT: %0 = hal.buffer.allocate %arg0, %arg1
  %0 = hal.buffer.allocate %device, %n
  // CHECK-NEXT: %1 = hal.buffer.constant %arg0, dense<[1, 2]> : tensor<2xi32>
  %1 = hal.buffer.constant %device, dense<[1, 2]> : tensor<2xi32>
  // CHECK-NEXT: hal.buffer.retain %1
  hal.buffer.retain %1
  // CHECK-NEXT: %2 = hal.buffer.make_writable %1
  %2 = hal.buffer.make_writable %1
  // CHECK-NEXT: hal.buffer.fill %arg2, %0[%arg1 for %arg1] : i8
  hal.buffer.fill %byte, %0[%n for %n] : i8
  // CHECK-NEXT: hal.buffer.copy %0[%arg1] to %2[%arg1] for %arg1
  hal.buffer.copy %0[%n] to %2[%n] for %n
  // CHECK-NEXT: %3 = hal.buffer.transfer %2 to %arg0
  %3 = hal.buffer.transfer %2 to %device
  // CHECK-NEXT: hal.buffer.map %3[%arg1] (%arg1) : memref<?x4xf32>
  %view = hal.buffer.map %3[%n] (%n) : memref<?x4xf32>
  // CHECK-NEXT: hal.device.dispatch %arg0, @kernels::@cpu::@scale(%arg1, %arg2 : index, i8) bindings(%0, %3)
  hal.device.dispatch %device, @kernels::@cpu::@scale(%n, %byte : index, i8) bindings(%0, %3)
  // CHECK-NEXT: hal.buffer.release %0
  hal.buffer.release %0
  return
}
}
