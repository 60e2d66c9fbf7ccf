// RUN: passlens-opt %s --split-input-file --xla-rt-to-llvm | FileCheck %s --implicit-check-not=' rt.' --implicit-check-not='!rt.'
// RUN: passlens-opt %s --split-input-file --rt-to-llvm | FileCheck %s
// RUN: passlens-opt %s --split-input-file --xla-rt-to-llvm --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | mlir-translate --split-input-file --mlir-to-llvmir -o /dev/null

// The three declarations are added even if nothing calls them.
// CHECK-LABEL: func.func @plain()
// CHECK: func.func private @runtimeGetResultStorage(!llvm.ptr, i64) -> !llvm.ptr attributes {passthrough = ["nounwind"]}
// CHECK: func.func private @runtimeSetError(!llvm.ptr, !llvm.ptr) attributes {passthrough = ["nounwind"]}
// CHECK: func.func private @runtimeCustomCall(!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> i1 attributes {passthrough = ["nounwind"]}
func.func @plain() { return }

// -----

// CHECK-LABEL: func.func @outputs(
// CHECK-SAME: %[[CTX:.*]]: !llvm.ptr, %[[M:.*]]: memref<?xf32>, %[[K:.*]]: i32)
func.func @outputs(%ctx: !rt.kernel_context, %m: memref<?xf32>, %k: i32) {
  // CHECK: %[[DESCRIPTOR:.*]] = builtin.unrealized_conversion_cast %[[M]] : memref<?xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  // CHECK: %[[ZERO:.*]] = arith.constant 0 : i64
  // CHECK: %[[FIRST:.*]] = call @runtimeGetResultStorage(%[[CTX]], %[[ZERO]])
  // CHECK: llvm.store %[[DESCRIPTOR]], %[[FIRST]]
  rt.set_output %ctx, 0, %m : memref<?xf32>
  // CHECK: %[[ONE:.*]] = arith.constant 1 : i64
  // CHECK: %[[SECOND:.*]] = call @runtimeGetResultStorage(%[[CTX]], %[[ONE]])
  // CHECK: llvm.store %[[K]], %[[SECOND]]
  rt.set_output %ctx, 1, %k : i32
  return
}

// -----

// Equal texts share a global, and each new global goes to the top.
// CHECK: llvm.mlir.global internal constant @__assert_failed_0("late\00")
// CHECK-NEXT: llvm.mlir.global internal constant @__assert_failed("early\00")
// CHECK-NEXT: func.func @errors(%[[CTX:.*]]: !llvm.ptr)
func.func @errors(%ctx: !rt.kernel_context) {
  // CHECK: %[[TEXT:.*]] = llvm.mlir.addressof @__assert_failed :
  // CHECK: call @runtimeSetError(%[[CTX]], %[[TEXT]])
  rt.set_error %ctx, "early"
  // CHECK: llvm.mlir.addressof @__assert_failed_0 :
  rt.set_error %ctx, "late"
  // CHECK: llvm.mlir.addressof @__assert_failed :
  rt.set_error %ctx, "early"
  return
}

// -----

// CHECK: llvm.mlir.global internal constant @__rt_custom_call_callee("by name\00")
// CHECK: llvm.mlir.global internal constant @__rt_num_args(0 : i64)
// CHECK: func.func @calls(%[[CTX:.*]]: !llvm.ptr) -> i1
func.func @calls(%ctx: !rt.kernel_context) -> i1 {
  // CHECK: %[[ATTRS:.*]] = llvm.mlir.addressof @__rt_custom_call_attrs :
  // CHECK: %[[NAME:.*]] = llvm.mlir.addressof @__rt_custom_call_callee
  // CHECK: %[[OK:.*]] = call @runtimeCustomCall(%[[CTX]], %[[NAME]], %{{.*}}, %[[ATTRS]])
  %status = rt.custom_call %ctx["by name"] () : () -> ()
  // CHECK-COUNT-2: call @bound(%[[CTX]], %{{.*}}, %{{.*}}) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> i1
  rt.custom_call direct %ctx["bound"] () : () -> ()
  rt.custom_call direct %ctx["bound"] () : () -> ()
  // CHECK: return %[[OK]]
  %ok = rt.is_ok %status
  return %ok : i1
}
// CHECK: func.func private @bound(!llvm.ptr, !llvm.ptr, !llvm.ptr) -> i1 attributes {passthrough = ["nounwind"]}
// CHECK-NOT: @bound

// -----

// A context and a status may pass through calls, returns and branches.
// CHECK-LABEL: func.func private @callee(%{{.*}}: !llvm.ptr) -> (!llvm.ptr, i1)
func.func private @callee(%ctx: !rt.kernel_context) -> (!rt.kernel_context, !rt.status) {
  %status = rt.custom_call %ctx["f"] () : () -> ()
  // CHECK: return %{{.*}}, %{{.*}} : !llvm.ptr, i1
  return %ctx, %status : !rt.kernel_context, !rt.status
}
// CHECK-LABEL: func.func @caller(
// CHECK-NOT: unrealized_conversion_cast
func.func @caller(%ctx: !rt.kernel_context) -> i1 {
  // CHECK: call @callee(%{{.*}}) : (!llvm.ptr) -> (!llvm.ptr, i1)
  %same, %status = call @callee(%ctx) : (!rt.kernel_context) -> (!rt.kernel_context, !rt.status)
  // CHECK: cf.br ^bb1(%{{.*}}, %{{.*}} : !llvm.ptr, i1)
  cf.br ^next(%same, %status : !rt.kernel_context, !rt.status)
// CHECK: ^bb1(%[[CTX:.*]]: !llvm.ptr, %[[STATUS:.*]]: i1):
^next(%passed: !rt.kernel_context, %outcome: !rt.status):
  // CHECK: call @runtimeSetError(%[[CTX]],
  rt.set_error %passed, "x"
  %ok = rt.is_ok %outcome
  // CHECK-NEXT: return %[[STATUS]]
  return %ok : i1
}

// -----

// Symbols that already have the right form are used, not declared again.
// CHECK-NOT: __type_id_float_0
// CHECK: func.func private @runtimeSetError(!llvm.ptr, !llvm.ptr) attributes {mine}
// CHECK-NEXT: llvm.func @bound(
// CHECK-NEXT: llvm.mlir.global external constant @__type_id_float()
// CHECK: llvm.mlir.addressof @__type_id_float :
// CHECK: llvm.call @bound(
// CHECK-NOT: private @runtimeSetError
// CHECK-NOT: @bound
func.func private @runtimeSetError(!llvm.ptr, !llvm.ptr) attributes {mine}
llvm.func @bound(!llvm.ptr, !llvm.ptr, !llvm.ptr) -> i1
llvm.mlir.global external constant @__type_id_float() : i64
func.func @reuse(%ctx: !rt.kernel_context, %x: f32) {
  rt.custom_call direct %ctx["bound"] (%x) : (f32) -> ()
  return
}
