// RUN: passlens-opt %s --split-input-file --xla-rt-to-llvm | FileCheck %s

// The id comes from the type as written, with its sign.
// CHECK: llvm.mlir.global internal constant @__rt_num_args(9 : i64)
// CHECK-LABEL: func.func @scalars(
// CHECK: llvm.alloca %{{.*}} x !llvm.array<19 x ptr>
// CHECK: addressof @__type_id_bool
// CHECK: addressof @__type_id_int32
// CHECK: addressof @__type_id_int64
// CHECK: addressof @__type_id_uint8
// CHECK: addressof @__type_id_uint32
// CHECK: addressof @__type_id_uint64
// CHECK: addressof @__type_id_eigen_half
// CHECK: addressof @__type_id_float
// CHECK: addressof @__type_id_double
func.func @scalars(%ctx: !rt.kernel_context, %a: i1, %b: i32, %c: i64, %d: ui8, %e: ui32, %f: ui64,
                   %g: f16, %h: f32, %i: f64) {
  rt.custom_call %ctx["f"] (%a, %b, %c, %d, %e, %f, %g, %h, %i)
      : (i1, i32, i64, ui8, ui32, ui64, f16, f32, f64) -> ()
  return
}

// -----

// Static sizes and strides are constants. The dtype of ui16 is 7.
// CHECK-LABEL: func.func @dense(
// CHECK: %[[DESCRIPTOR:.*]] = builtin.unrealized_conversion_cast
// CHECK: addressof @__type_id_memref_view
// CHECK: llvm.extractvalue %[[DESCRIPTOR]][3, 0]
// CHECK-NEXT: arith.constant 5 : i64
// CHECK-NEXT: arith.constant 5 : i64
// CHECK-NEXT: arith.constant 1 : i64
// CHECK-NEXT: %[[DATA:.*]] = llvm.extractvalue %[[DESCRIPTOR]][1]
// CHECK: arith.constant 7 : i8
// CHECK-NEXT: arith.constant 2 : i8
// CHECK: llvm.insertvalue %[[DATA]], %{{.*}}[2] : !llvm.struct<(i8, i8, ptr, array<4 x i64>)>
func.func @dense(%ctx: !rt.kernel_context, %m: memref<?x5xui16>) {
  rt.custom_call %ctx["f"] (%m) : (memref<?x5xui16>) -> ()
  return
}

// -----

// A view's offset is added to its address.
// CHECK-LABEL: func.func @view(
// CHECK: addressof @__type_id_strided_memref_view
// CHECK: %[[BASE:.*]] = llvm.extractvalue %{{.*}}[1]
// CHECK: %[[OFFSET:.*]] = llvm.extractvalue %{{.*}}[2]
// CHECK: %[[DATA:.*]] = llvm.getelementptr {{.*}}%[[BASE]][%[[OFFSET]]] : (!llvm.ptr, i64) -> !llvm.ptr, f64
// CHECK: llvm.insertvalue %[[DATA]], %{{.*}}[2]
func.func @view(%ctx: !rt.kernel_context, %m: memref<4xf64, strided<[2], offset: ?>>) {
  rt.custom_call %ctx["f"] (%m) : (memref<4xf64, strided<[2], offset: ?>>) -> ()
  return
}

// -----

// A result is read back from a slot that follows the arguments.
// CHECK-LABEL: func.func @result(
// CHECK: %[[SLOT:.*]] = llvm.alloca %{{.*}} x f64
// CHECK: addressof @__type_id_double
// CHECK: addressof @__type_id_result
// CHECK: call @runtimeCustomCall
// CHECK: %[[VALUE:.*]] = llvm.load %[[SLOT]]
// CHECK: return %[[VALUE]]
func.func @result(%ctx: !rt.kernel_context) -> f64 {
  %status, %value = rt.custom_call %ctx["f"] () : () -> f64
  return %value : f64
}

// -----

// A callee may write to a value, so each call stores it anew, in a slot of its own.
// CHECK-LABEL: func.func @twice(%{{.*}}: !llvm.ptr,
// CHECK-SAME: %[[X:.*]]: f32)
// CHECK: %[[SECOND:.*]] = llvm.alloca %{{.*}} x f32
// CHECK: %[[FIRST:.*]] = llvm.alloca %{{.*}} x f32
// CHECK: llvm.store %[[X]], %[[FIRST]]
// CHECK: call @runtimeCustomCall
// CHECK: llvm.store %[[X]], %[[SECOND]]
// CHECK: call @runtimeCustomCall
func.func @twice(%ctx: !rt.kernel_context, %x: f32) {
  rt.custom_call %ctx["f"] (%x) : (f32) -> ()
  rt.custom_call %ctx["f"] (%x) : (f32) -> ()
  return
}

// -----

// The stack does not grow in a sequential loop.
// CHECK-LABEL: func.func @sequential(
// CHECK-COUNT-2: llvm.alloca
// CHECK: scf.for
// CHECK-NOT: llvm.alloca
// CHECK: llvm.store
// CHECK: call @runtimeCustomCall
func.func @sequential(%ctx: !rt.kernel_context, %x: f32, %n: index) {
  scf.for %i = %n to %n step %n {
    rt.custom_call %ctx["f"] (%x) : (f32) -> ()
  }
  return
}

// Iterations that may run at once share no slot, and each gives its slots back.
// CHECK-LABEL: func.func @parallel(
// CHECK-NOT: llvm.alloca
// CHECK: scf.parallel
// CHECK: %[[STACK:.*]] = llvm.intr.stacksave
// CHECK-COUNT-2: llvm.alloca
// CHECK: call @runtimeCustomCall
// CHECK: llvm.intr.stackrestore %[[STACK]]
func.func @parallel(%ctx: !rt.kernel_context, %x: f32, %n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    rt.custom_call %ctx["f"] (%x) : (f32) -> ()
  }
  return
}

// CHECK-LABEL: func.func @asynchronous(
// CHECK-NOT: llvm.alloca
// CHECK: async.execute
// CHECK-COUNT-2: llvm.alloca
// CHECK: call @runtimeCustomCall
func.func @asynchronous(%ctx: !rt.kernel_context, %x: f32) {
  %token = async.execute {
    rt.custom_call %ctx["f"] (%x) : (f32) -> ()
    async.yield
  }
  return
}
