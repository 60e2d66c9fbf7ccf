// Doubles a tensor in a kernel, then hands it to the C function in clamp.c, which says how to run it.
//
// Step to xla-rt-convert-to-entrypoint to see the call become an rt.custom_call.

// Each attribute of the declaration reaches the function, unless the call overrides it.
func.func private @clamp(memref<?xf32>, f32) -> i32
    attributes {rt.custom_call = "sample_clamp", low = 0.0 : f32}

func.func @main(%x: tensor<?xf32>, %high: f32) -> (tensor<?xf32>, i32) {
  %doubled = arith.addf %x, %x : tensor<?xf32>
  %memory = bufferization.to_buffer %doubled : tensor<?xf32> to memref<?xf32>
  %changed = call @clamp(%memory, %high) {low = -1.0 : f32} : (memref<?xf32>, f32) -> i32
  %clamped = bufferization.to_tensor %memory : memref<?xf32> to tensor<?xf32>
  return %clamped, %changed : tensor<?xf32>, i32
}
