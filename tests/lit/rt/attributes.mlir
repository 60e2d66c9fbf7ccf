// RUN: passlens-opt %s --split-input-file --xla-rt-to-llvm | FileCheck %s

// Names are sorted bytewise, and `callee` and `direct` are left out.
// CHECK-DAG: constant @__rt_num_attrs(3 : i64)
// CHECK-DAG: constant @__rt_str("Z\00")
// CHECK-DAG: constant @__rt_str_0("a\00")
// CHECK-DAG: constant @__rt_str_1("b\00")
// CHECK-DAG: constant @__rt_attr_value(true)
// CHECK-DAG: constant @__rt_attr_value_0(-56 : i8)
// CHECK-DAG: constant @__rt_attr_value_1(5.000000e-01 : f64)
// CHECK: constant @__rt_custom_call_attrs() {{.*}} : !llvm.array<10 x ptr>
// CHECK: addressof @__type_id_bool
// CHECK: addressof @__type_id_uint8
// CHECK: addressof @__type_id_double
// CHECK-LABEL: func.func @scalars
func.func @scalars(%ctx: !rt.kernel_context) {
  rt.custom_call direct %ctx["f"] () {b = 0.5, a = 200 : ui8, Z = true} : () -> ()
  return
}

// -----

// The NUL follows the text, and is not counted.
// CHECK: constant @[[TEXT:.*]]("four\00")
// CHECK: constant @__rt_attr_value() {{.*}} : !llvm.struct<(i64, ptr)>
// CHECK-NEXT: arith.constant 4 : i64
// CHECK-NEXT: addressof @[[TEXT]]
// CHECK: addressof @__type_id_string
// CHECK-LABEL: func.func @string
func.func @string(%ctx: !rt.kernel_context) {
  rt.custom_call %ctx["f"] () {a = "four"} : () -> ()
  return
}

// -----

// CHECK: constant @__rt_custom_call_attrs()
// CHECK: addressof @__type_id_arrayref_int32
// CHECK: addressof @__type_id_arrayref_int64
// CHECK: addressof @__type_id_arrayref_float
// CHECK: addressof @__type_id_arrayref_double
// CHECK: addressof @__type_id_arrayref_int8
// CHECK: addressof @__type_id_arrayref_int16
// CHECK: addressof @__type_id_empty_arrayref
// CHECK: addressof @__type_id_arrayref_float
// CHECK-LABEL: func.func @arrays
func.func @arrays(%ctx: !rt.kernel_context) {
  rt.custom_call %ctx["f"] () {a = [1 : i32], b = [1, 2], c = [1.0 : f32], d = array<f64: 1.0>,
                               e = array<i8: 1>, f = array<i16: 1, 2>, g = [], h = array<f32>} : () -> ()
  return
}

// -----

// CHECK: constant @__rt_attr_value(dense<[1.000000e+00, 2.000000e+00, 3.000000e+00]> : tensor<3xf32>)
// CHECK: constant @__rt_attr_value_0() {{.*}} : !llvm.struct<(struct<(i64, ptr)>, i64, array<2 x i64>)>
// CHECK-NEXT: arith.constant 3 : i64
// CHECK: arith.constant 2 : i64
// CHECK-NEXT: arith.constant 3 : i64
// CHECK-NEXT: arith.constant 1 : i64
// CHECK: addressof @__type_id_customcall_tensorref_float
// CHECK-LABEL: func.func @tensor
func.func @tensor(%ctx: !rt.kernel_context) {
  rt.custom_call %ctx["f"] () {a = dense<[[1.0], [2.0], [3.0]]> : tensor<3x1xf32>} : () -> ()
  return
}

// -----

// Equal attributes are encoded once.
// CHECK: constant @__rt_custom_call_attrs()
// CHECK-NOT: constant @__rt_custom_call_attrs
// CHECK-LABEL: func.func @shared
// CHECK-COUNT-2: addressof @__rt_custom_call_attrs :
func.func @shared(%ctx: !rt.kernel_context) {
  rt.custom_call %ctx["f"] () {a = dense<7> : tensor<4xi64>} : () -> ()
  rt.custom_call %ctx["g"] () {a = dense<7> : tensor<4xi64>} : () -> ()
  return
}
