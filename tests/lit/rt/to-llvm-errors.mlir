// RUN: passlens-opt %s --split-input-file --xla-rt-to-llvm --verify-diagnostics

func.func @index(%ctx: !rt.kernel_context, %x: index) {
  // expected-error @+1 {{failed to encode the arguments of custom call "f": there is no encoding for 'index'}}
  rt.custom_call %ctx["f"] (%x) : (index) -> ()
  return
}

// -----

func.func @i8(%ctx: !rt.kernel_context, %x: i8) {
  // expected-error @+1 {{failed to encode the arguments of custom call "f": there is no encoding for 'i8'}}
  rt.custom_call %ctx["f"] (%x) : (i8) -> ()
  return
}

// -----

func.func @i16(%ctx: !rt.kernel_context, %x: i16) {
  // expected-error @+1 {{failed to encode the arguments of custom call "f": there is no encoding for 'i16'}}
  rt.custom_call %ctx["f"] (%x) : (i16) -> ()
  return
}

// -----

func.func @bf16(%ctx: !rt.kernel_context, %x: bf16) {
  // expected-error @+1 {{failed to encode the arguments of custom call "f": there is no encoding for 'bf16'}}
  rt.custom_call %ctx["f"] (%x) : (bf16) -> ()
  return
}

// -----

func.func @tensor(%ctx: !rt.kernel_context, %x: tensor<2xf32>) {
  // expected-error @+1 {{failed to encode the arguments of custom call "f": there is no encoding for 'tensor<2xf32>'}}
  rt.custom_call %ctx["f"] (%x) : (tensor<2xf32>) -> ()
  return
}

// -----

func.func @unranked(%ctx: !rt.kernel_context, %x: memref<*xf32>) {
  // expected-error @+1 {{failed to encode the arguments of custom call "f": there is no encoding for 'memref<*xf32>'}}
  rt.custom_call %ctx["f"] (%x) : (memref<*xf32>) -> ()
  return
}

// -----

func.func @index_elements(%ctx: !rt.kernel_context, %x: memref<2xindex>) {
  // expected-error @+1 {{failed to encode the arguments of custom call "f": there is no encoding for 'memref<2xindex>'}}
  rt.custom_call %ctx["f"] (%x) : (memref<2xindex>) -> ()
  return
}

// -----

func.func @unit(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the attributes of custom call "f"}}
  rt.custom_call %ctx["f"] () {a = unit} : () -> ()
  return
}

// -----

func.func @dictionary(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the attributes of custom call "f"}}
  rt.custom_call %ctx["f"] () {a = {b = 1}} : () -> ()
  return
}

// -----

func.func @symbol(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the attributes of custom call "f"}}
  rt.custom_call %ctx["f"] () {a = @symbol} : () -> ()
  return
}

// -----

func.func @type(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the attributes of custom call "f"}}
  rt.custom_call %ctx["f"] () {a = f32} : () -> ()
  return
}

// -----

func.func @mixed_array(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the attributes of custom call "f"}}
  rt.custom_call %ctx["f"] () {a = [1, 2.0]} : () -> ()
  return
}

// -----

func.func @strings(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the attributes of custom call "f"}}
  rt.custom_call %ctx["f"] () {a = ["x"]} : () -> ()
  return
}

// -----

func.func @bf16_scalar(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the attributes of custom call "f"}}
  rt.custom_call %ctx["f"] () {a = 1.0 : bf16} : () -> ()
  return
}

// -----

func.func @bool_array(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the attributes of custom call "f"}}
  rt.custom_call %ctx["f"] () {a = [true]} : () -> ()
  return
}

// -----

func.func @dense_bool_array(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the attributes of custom call "f"}}
  rt.custom_call %ctx["f"] () {a = array<i1: true>} : () -> ()
  return
}

// -----

func.func @half_array(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the attributes of custom call "f"}}
  rt.custom_call %ctx["f"] () {a = [1.0 : f16]} : () -> ()
  return
}

// -----

func.func @unsigned_array(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the attributes of custom call "f"}}
  rt.custom_call %ctx["f"] () {a = [1 : ui32]} : () -> ()
  return
}

// -----

func.func @bool_tensor(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the attributes of custom call "f"}}
  rt.custom_call %ctx["f"] () {a = dense<true> : tensor<2xi1>} : () -> ()
  return
}

// -----

func.func @byte_tensor(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the attributes of custom call "f"}}
  rt.custom_call %ctx["f"] () {a = dense<1> : tensor<2xui8>} : () -> ()
  return
}

// -----

func.func @half_tensor(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the attributes of custom call "f"}}
  rt.custom_call %ctx["f"] () {a = dense<1.0> : tensor<2xf16>} : () -> ()
  return
}

// -----

func.func @unsigned_tensor(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the attributes of custom call "f"}}
  rt.custom_call %ctx["f"] () {a = dense<1> : tensor<2xui64>} : () -> ()
  return
}

// -----

func.func @result(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{failed to encode the results of custom call "f"}}
  %status, %t = rt.custom_call %ctx["f"] () : () -> tensor<2xf32>
  return
}

// -----

func.func @output(%ctx: !rt.kernel_context, %t: tensor<2xf32>) {
  // expected-error @+1 {{failed to legalize operation 'rt.set_output'}}
  rt.set_output %ctx, 0, %t : tensor<2xf32>
  return
}

// -----

// expected-error @+1 {{'runtimeSetError' is called through the runtime, so it must be a func.func of type}}
func.func private @runtimeSetError(i32)

// -----

// expected-error @+1 {{'f' is called through the runtime}}
memref.global "private" @f : memref<f32>
func.func @callee_taken(%ctx: !rt.kernel_context) {
  rt.custom_call direct %ctx["f"] () : () -> ()
  return
}

// -----

// expected-error @+1 {{'__type_id_float' is a type id of the runtime}}
llvm.mlir.global internal @__type_id_float(0 : i32) : i32
func.func @id_taken(%ctx: !rt.kernel_context, %x: f32) {
  rt.custom_call %ctx["f"] (%x) : (f32) -> ()
  return
}
