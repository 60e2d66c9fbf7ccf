// RUN: passlens-opt %s | passlens-opt | FileCheck %s
// RUN: passlens-opt %s --mlir-print-op-generic | passlens-opt | FileCheck %s
// RUN: passlens-opt %s --emit-bytecode | passlens-opt | FileCheck %s

// CHECK: @lifetimes(!stream.resource<*>, !stream.resource<external>, !stream.resource<staging>, !stream.resource<transient>, !stream.resource<variable>, !stream.resource<constant>)
func.func private @lifetimes(!stream.resource<*>, !stream.resource<external>,
    !stream.resource<staging>, !stream.resource<transient>, !stream.resource<variable>,
    !stream.resource<constant>)

// CHECK: stream.executable private @kernels {
// CHECK-NEXT: stream.executable.export public @scale
// CHECK: stream.binding.subspan %arg1[%arg0] : !stream.binding -> !flow.dispatch.tensor<readwrite:tensor<?xf32>>{%arg0}
stream.executable private @kernels {
  stream.executable.export @scale
  builtin.module {
    func.func @scale(%n: index, %data: !stream.binding) {
      %0 = stream.binding.subspan %data[%n] : !stream.binding -> !flow.dispatch.tensor<readwrite:tensor<?xf32>>{%n}
      return
    }
  }
}

#a = #hal.device.affinity<@a>
#b = #hal.device.affinity<@b>
!r = !stream.resource<*>

// CHECK-LABEL: @work
func.func @work(%n: index, %word: i32, %long: i64) {
  // CHECK-NEXT: %0 = stream.tensor.sizeof tensor<?x4xf32>{%arg0} : index
  %size = stream.tensor.sizeof tensor<?x4xf32>{%n} : index
  // CHECK-NEXT: %1 = stream.async.alloca on(#hal.device.affinity<@a>) : !stream.resource<*>{%0}
  %1 = stream.async.alloca on(#a) : !r{%size}
  // CHECK-NEXT: %2 = stream.async.constant : !stream.resource<*>{%0} = dense<[1, 2]> : tensor<2xi32>
  %2 = stream.async.constant : !r{%size} = dense<[1, 2]> : tensor<2xi32>
  // CHECK-NEXT: %3 = stream.async.splat %arg1 : i32 -> !stream.resource<*>{%0}
  %3 = stream.async.splat %word : i32 -> !r{%size}
  // CHECK-NEXT: %4 = stream.async.fill %arg1, %3[%arg0 to %0 for %arg0] : i32 -> %3 as !stream.resource<*>{%0}
  %4 = stream.async.fill %word, %3[%n to %size for %n] : i32 -> %3 as !r{%size}
  // CHECK-NEXT: %5 = stream.builtin.splat.i64 on(#hal.device.affinity<@b>) %arg2 : i64 -> !stream.resource<*>{%0}
  %5 = stream.builtin.splat.i64 on(#b) %long : i64 -> !r{%size}
  // CHECK-NEXT: %6 = stream.builtin.fill.i64 %arg2, %5[%arg0 to %0 for %arg0] : i64 -> %5 as !stream.resource<*>{%0}
  %6 = stream.builtin.fill.i64 %long, %5[%n to %size for %n] : i64 -> %undefined as !r{%size}
  // CHECK-NEXT: %7 = stream.async.slice %6[%arg0] : !stream.resource<*>{%0} -> !stream.resource<*>{%arg0}
  %7 = stream.async.slice %6[%n] : !r{%size} -> !r{%n}
  // CHECK-NEXT: %8 = stream.async.update %7, %4[%arg0] : !stream.resource<*>{%arg0} -> %4 as !stream.resource<*>{%0}
  %8 = stream.async.update %7, %4[%n] : !r{%n} -> %4 as !r{%size}
  // CHECK-NEXT: %9 = stream.async.transfer %8 : !stream.resource<*>{%0} from(#hal.device.affinity<@a>) -> to(#hal.device.affinity<@b>) !stream.resource<*>{%0}
  %9 = stream.async.transfer %8 : !r{%size} from(#a) -> to(#b) !r{%size}
  // CHECK-NEXT: %10:2 = stream.async.dispatch on(#hal.device.affinity<@b>) @kernels::@scale[%arg0](%arg0, %9) : (index, !stream.resource<*>{%0}) -> (%9{%0}, !stream.resource<*>{%arg0})
  %10:2 = stream.async.dispatch on(#b) @kernels::@scale[%n](%n, %9) : (index, !r{%size}) -> (%9{%size}, !r{%n})
  return
}

// CHECK-LABEL: @host
func.func @host(%data: !r, %n: index) {
  // CHECK-NEXT: %0 = stream.async.load %arg0[%arg1] : !stream.resource<*>{%arg1} -> f32
  %0 = stream.async.load %data[%n] : !r{%n} -> f32
  // CHECK-NEXT: stream.resource.retain %arg0 : !stream.resource<*>
  stream.resource.retain %data : !r
  // CHECK-NEXT: %1 = stream.resource.make_writable %arg0 : !stream.resource<*>
  %1 = stream.resource.make_writable %data : !r
  // CHECK-NEXT: %2 = stream.async.store %0, %1[%arg1] : f32 -> %1 as !stream.resource<*>{%arg1}
  %2 = stream.async.store %0, %1[%n] : f32 -> %1 as !r{%n}
  // CHECK-NEXT: stream.resource.map %2(%arg1) : !stream.resource<*> -> memref<?xf32>
  %3 = stream.resource.map %2(%n) : !r -> memref<?xf32>
  // CHECK-NEXT: stream.resource.release %2 : !stream.resource<*>
  stream.resource.release %2 : !r
  return
}
