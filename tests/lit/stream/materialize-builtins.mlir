// RUN: passlens-opt %s --split-input-file --verify-diagnostics --iree-stream-materialize-builtins > %t
// RUN: FileCheck %s < %t
// A second run adds nothing.
// RUN: passlens-opt %t --split-input-file --iree-stream-materialize-builtins | FileCheck %s

!resource = !stream.resource<*>

// CHECK:      stream.executable private @__builtin_splat_i64 {
// CHECK:        func.func @__builtin_splat_i64(%{{.*}}: i64, %{{.*}}: index, %{{.*}}: !stream.binding)
// The kernel applies the offset; the dispatch binds the whole resource.
// CHECK:      stream.executable private @__builtin_fill_i64 {
// CHECK:        func.func @__builtin_fill_i64(%[[VALUE:.*]]: i64, %[[OFFSET:.*]]: index, %[[COUNT:.*]]: index, %[[OUT:.*]]: !stream.binding)
// CHECK-NEXT:     stream.binding.subspan %[[OUT]][%[[OFFSET]]] {{.*}}tensor<?xi64>>{%[[COUNT]]}
// CHECK:          linalg.fill ins(%[[VALUE]] : i64)
// CHECK:          offsets = [0], sizes = [%[[COUNT]]]
// CHECK-NOT:  stream.executable
func.func private @declaration()

// CHECK-LABEL: util.func public @both(
// CHECK-SAME: %[[V:.*]]: i64, %[[SIZE:.*]]: index, %[[AT:.*]]: index)
// CHECK:      %[[N:.*]] = arith.divui %[[SIZE]], %c8
// CHECK:      %[[S:.*]] = stream.async.dispatch on(#hal.device.affinity<@d>) @__builtin_splat_i64::@__builtin_splat_i64[%[[N]], %c1, %c1](%[[V]], %[[N]])
// CHECK-NOT:  arith.divui
// CHECK:      stream.async.dispatch @__builtin_fill_i64::@__builtin_fill_i64[%c3, {{.*}}](%[[S]], %[[V]], %[[AT]], %c3) {{.*}} -> %[[S]]{%[[SIZE]]}
util.func public @both(%v: i64, %size: index, %at: index) -> !resource {
  %length = arith.constant 24 : index
  %s = stream.builtin.splat.i64 on(#hal.device.affinity<@d>) %v : i64 -> !resource{%size}
  %f = stream.builtin.fill.i64 %v, %s[%at to %at for %length] : i64 -> %undefined as !resource{%size}
  util.return %f : !resource
}

// CHECK-LABEL: func.func @nested(
// CHECK:      scf.for
// CHECK:        scf.if
// CHECK:          stream.async.dispatch @__builtin_splat_i64::
func.func @nested(%v: i64, %n: index, %flag: i1) {
  scf.for %i = %n to %n step %n {
    scf.if %flag {
      %s = stream.builtin.splat.i64 %v : i64 -> !resource{%n}
    }
  }
  return
}

// -----

// CHECK-LABEL: module @name_taken
// CHECK-NEXT:   stream.executable private @[[NEW:__builtin_splat_i64_[0-9]+]] {
// CHECK:        func.func private @__builtin_splat_i64()
// CHECK:          stream.async.dispatch @[[NEW]]::@__builtin_splat_i64[
module @name_taken {
  func.func private @__builtin_splat_i64()
  func.func @f(%v: i64, %n: index) {
    %s = stream.builtin.splat.i64 %v : i64 -> !stream.resource<*>{%n}
    return
  }
}

// -----

// CHECK-LABEL: module @reused
// CHECK-NEXT:   stream.executable private @__builtin_splat_i64 {
// CHECK-NOT:    stream.executable private
// CHECK:          stream.async.dispatch @__builtin_splat_i64::@__builtin_splat_i64[
!out = !flow.dispatch.tensor<writeonly:tensor<?xi64>>
module @reused {
  stream.executable private @__builtin_splat_i64 {
    stream.executable.export public @__builtin_splat_i64
    builtin.module {
      func.func @__builtin_splat_i64(%v: i64, %n: index, %binding: !stream.binding) {
        %c0 = arith.constant 0 : index
        %out = stream.binding.subspan %binding[%c0] : !stream.binding -> !out{%n}
        %e = tensor.empty(%n) : tensor<?xi64>
        %f = linalg.fill ins(%v : i64) outs(%e : tensor<?xi64>) -> tensor<?xi64>
        flow.dispatch.tensor.store %f, %out, offsets = [0], sizes = [%n], strides = [1] : tensor<?xi64> -> !out{%n}
        return
      }
    }
  }
  func.func @f(%v: i64, %n: index) {
    %s = stream.builtin.splat.i64 %v : i64 -> !stream.resource<*>{%n}
    return
  }
}

// -----

// CHECK-LABEL: module @in_executable
// CHECK-NOT:    __builtin
// CHECK:        stream.builtin.splat.i64
module @in_executable {
  stream.executable private @e {
    builtin.module {
      func.func @k(%v: i64, %n: index) {
        %s = stream.builtin.splat.i64 %v : i64 -> !stream.resource<*>{%n}
        return
      }
    }
  }
}

// -----

func.func @tail(%v: i64) {
  %n = arith.constant 12 : index
  // expected-error @+1 {{covers 12 bytes, which is not a multiple of 8}}
  %s = stream.builtin.splat.i64 %v : i64 -> !stream.resource<*>{%n}
  return
}
