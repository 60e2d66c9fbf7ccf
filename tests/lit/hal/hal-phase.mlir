// RUN: passlens-opt %s --split-input-file --verify-diagnostics --passlens-pipeline='from=hal to=hal' | FileCheck %s

#object = #hal.executable.target<"llvm-cpu", "shared-object", {cpu = "generic"}>
#spirv = #hal.executable.target<"vulkan", "spirv">
!resource = !stream.resource<*>

// CHECK: util.global private @best {hal.device.wanted = #hal.device.select<
util.global private @best = #hal.device.select<[#hal.device.fallback<@spare>, #hal.device.target<"local", [#object]>]>
util.global private @spare = #hal.device.target<"vulkan", {ordinal = 1 : index}, [#spirv]>

// @spare is searched first, and may be absent.
// CHECK:      util.initializer
// CHECK-NEXT:   %[[SPARE:.*]] = hal.device.find "vulkan" ordinal(1) formats(["spirv"])
// CHECK-NEXT:   util.global.store %[[SPARE]], @spare
// CHECK-NEXT:   %[[FIRST:.*]] = util.global.load @spare
// CHECK-NEXT:   %[[PRESENT:.*]] = hal.device.is_present %[[FIRST]]
// CHECK-NEXT:   %[[BEST:.*]] = scf.if %[[PRESENT]]
// CHECK-NEXT:     scf.yield %[[FIRST]]
// CHECK-NEXT:   } else {
// CHECK-NEXT:     %[[SECOND:.*]] = hal.device.find "local" ordinal(0)
// CHECK-NEXT:     scf.yield %[[SECOND]]
// CHECK-NEXT:   }
// CHECK-NEXT:   hal.device.require %[[BEST]], "@best (the same as @spare, or else

// CHECK:      hal.executable private @e
// CHECK:        hal.executable.variant public @vulkan
// CHECK:          func.func @k
// CHECK:        hal.executable.variant public @llvm_cpu
// CHECK:          func.func @k
// CHECK:      func.func private @e_k_launch(
// CHECK-NEXT:   hal.device.switch
// CHECK-NEXT:     #hal.device.match.id<"vulkan">
// CHECK-NEXT:       hal.device.dispatch %{{.*}}, @e::@vulkan::@k(
// CHECK:          #hal.device.match.id<"local">
// CHECK-NEXT:       hal.device.dispatch %{{.*}}, @e::@llvm_cpu::@k(
// CHECK-NOT:  _launch
stream.executable private @e {
  stream.executable.export public @k
  builtin.module {
    func.func @k(%in: !stream.binding, %n: index, %out: !stream.binding) { return }
  }
}

// CHECK-LABEL: func.func @work(
// CHECK-SAME:  %[[IN:.*]]: !hal.buffer, %[[N:.*]]: index, %[[BYTE:.*]]: i8) -> (!hal.buffer, i8)
// CHECK-NEXT:   %[[DEVICE:.*]] = util.global.load immutable @best
// CHECK-NEXT:   %[[A:.*]] = hal.buffer.allocate %[[DEVICE]], %[[N]]
// CHECK-NEXT:   call @e_k_launch(%[[DEVICE]], %[[N]], %[[IN]], %[[A]]) {stream.reasons = ["why"]}
// CHECK-NEXT:   call @e_k_launch(%[[DEVICE]], %[[N]], %[[IN]], %[[A]]) :
// CHECK-NEXT:   hal.buffer.fill %[[BYTE]], %[[A]][%[[N]] for %[[N]]]
// CHECK-NEXT:   %[[B:.*]] = hal.buffer.allocate
// CHECK:        hal.buffer.copy %[[A]][%[[N]]] to %[[B]][%c0] for %[[N]]
// CHECK-NEXT:   hal.buffer.release %[[A]]
// CHECK-NEXT:   %[[CELL:.*]] = hal.buffer.map %[[B]][%[[N]]] : memref<i8>
// CHECK-NEXT:   memref.load %[[CELL]][]
func.func @work(%in: !resource, %n: index, %byte: i8) -> (!resource, i8) {
  %a = stream.async.dispatch on(#hal.device.affinity<@best>) @e::@k(%in, %n) {stream.reasons = ["why"]}
      : (!resource{%n}, index) -> !resource{%n}
  %b = stream.async.dispatch on(#hal.device.affinity<@best>) @e::@k(%in, %n, %a)
      : (!resource{%n}, index, !resource{%n}) -> %a{%n}
  %c = stream.async.fill %byte, %b[%n to %n for %n] : i8 -> %b as !resource{%n}
  %d = stream.async.slice on(#hal.device.affinity<@best>) %c[%n] : !resource{%n} -> !resource{%n}
  stream.resource.release %c : !resource
  %e = stream.async.load %d[%n] : !resource{%n} -> i8
  return %d, %e : !resource, i8
}

// -----

util.global private @theirs = #hal.device.target<"local", [#hal.executable.target<"vmvx", "bytecode">]>
stream.executable private @e {
  stream.executable.export public @k
  builtin.module { func.func @k() { return } }
}
func.func @no_back_end() {
  // expected-error @+1 {{cannot compile for device @theirs ("local" with format "bytecode"): there are back ends only for "local" with format "shared-object"}}
  stream.async.dispatch on(#hal.device.affinity<@theirs>) @e::@k() : () -> ()
  return
}

// -----

func.func @unplaced(%n: index) {
  // expected-error @+1 {{is not placed on a device global}}
  %a = stream.async.alloca : !stream.resource<*>{%n}
  return
}
