// The `hal` option adds to the pass through all four callbacks.
// RUN: passlens-opt %s --split-input-file --xla-rt-to-llvm=hal=true | FileCheck %s
// RUN: not passlens-opt %s --split-input-file --xla-rt-to-llvm 2>&1 | FileCheck %s --check-prefix=PLAIN
// PLAIN: no encoding for '!hal.buffer'
// PLAIN: no encoding for 'i8'
// PLAIN: no encoding for 'memref<2xindex>'
// PLAIN: no encoding for the value of "enum"

// A type conversion.
// CHECK-LABEL: func.func @handles(%{{.*}}: !llvm.ptr, %{{.*}}: !llvm.ptr) -> !llvm.ptr
// CHECK: addressof @__type_id_buffer
// CHECK: addressof @__type_id_device
func.func @handles(%ctx: !rt.kernel_context, %buffer: !hal.buffer) -> !hal.device {
  %status, %device = rt.custom_call %ctx["f"] (%buffer) : (!hal.buffer) -> !hal.device
  return %device : !hal.device
}

// -----

// Names of type ids. The extension would call ui8 "int8" too, but built-in names win.
// CHECK-LABEL: func.func @names(
// CHECK: addressof @__type_id_int8
// CHECK: addressof @__type_id_bfloat16
// CHECK: addressof @__type_id_uint8
func.func @names(%ctx: !rt.kernel_context, %a: i8, %b: bf16, %c: ui8) {
  rt.custom_call %ctx["f"] (%a, %b, %c) : (i8, bf16, ui8) -> ()
  return
}

// -----

// An argument encoding.
// CHECK-LABEL: func.func @indices(
// CHECK: addressof @__type_id_memref_view
// CHECK: arith.constant 5 : i8
func.func @indices(%ctx: !rt.kernel_context, %m: memref<2xindex>) {
  rt.custom_call %ctx["f"] (%m) : (memref<2xindex>) -> ()
  return
}

// -----

// Attribute encodings: an enum as its integer, a struct as a nested array, and a symbol.
// CHECK-DAG: constant @[[ENUM:.*]](2 : i32)
// CHECK-DAG: constant @__rt_custom_call_attrs() {{.*}} : !llvm.array<4 x ptr>
// CHECK: constant @__rt_custom_call_attrs_0() {{.*}} : !llvm.array<10 x ptr>
// CHECK: addressof @__type_id_int32
// CHECK-NEXT: addressof @[[ENUM]] :
// CHECK: addressof @__type_id_dictionary
// CHECK-NEXT: addressof @__rt_custom_call_attrs :
// CHECK: addressof @__type_id_symbol
// CHECK-NEXT: addressof @kernel
llvm.func @kernel()
func.func @attributes(%ctx: !rt.kernel_context) {
  rt.custom_call %ctx["f"] () {enum = #rt.expect<nonzero>, struct = {x = 1.0}, symbol = @kernel} : () -> ()
  return
}
