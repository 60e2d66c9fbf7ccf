// RUN: passlens-opt %s | passlens-opt | FileCheck %s
// RUN: passlens-opt %s --mlir-print-op-generic | passlens-opt --emit-bytecode | passlens-opt | FileCheck %s

// CHECK-LABEL: func.func @every_op(
// CHECK-SAME: %[[CTX:.*]]: !rt.kernel_context, %[[M:.*]]: memref<?xf32>, %[[K:.*]]: i32) -> !rt.status
func.func @every_op(%ctx: !rt.kernel_context, %m: memref<?xf32>, %k: i32) -> !rt.status {
  // CHECK: %[[STATUS:.*]] = rt.custom_call %[[CTX]]["scale"] (%[[M]], %[[K]]) {by = 2.000000e+00 : f32} : (memref<?xf32>, i32) -> ()
  %status = rt.custom_call %ctx["scale"] (%m, %k) {by = 2.0 : f32} : (memref<?xf32>, i32) -> ()
  // CHECK: rt.custom_call direct %[[CTX]]["flush"] () {expect = #rt.expect<close>} : () -> ()
  rt.custom_call direct %ctx["flush"] () {expect = #rt.expect<close>} : () -> ()
  // CHECK: rt.custom_call %[[CTX]]["two \22results\22"] () : () -> (f32, i1)
  %all:3 = rt.custom_call %ctx["two \"results\""] () : () -> (f32, i1)
  // CHECK: rt.is_ok %[[STATUS]]
  %ok = rt.is_ok %status
  // CHECK: rt.set_output %[[CTX]], 3, %[[K]] : i32
  rt.set_output %ctx, 3, %k : i32
  // CHECK: rt.set_error %[[CTX]], "no luck"
  rt.set_error %ctx, "no luck"
  return %status : !rt.status
}
