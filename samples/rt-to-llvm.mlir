// Results, errors and calls into the runtime become plain functions and tables of pointers.
//
// Step to xla-rt-convert-to-entrypoint: the assertion becomes rt.set_error and the result
// rt.set_output. Then xla-rt-to-llvm turns these, and each rt.custom_call, into calls.
//
//   passlens run samples/rt-to-llvm.mlir --input=4xi32=10,20,30,40 --input=i32=10
//   passlens run samples/rt-to-llvm.mlir --input=4xi32=10,20,30,40 --input=i32=0    (fails)

func.func @divide(%numbers: tensor<4xi32>, %divisor: i32) -> tensor<4xi32> {
  %zero = arith.constant 0 : i32
  %usable = arith.cmpi ne, %divisor, %zero : i32
  cf.assert %usable, "the divisor must not be zero"

  %divisors = tensor.splat %divisor : tensor<4xi32>
  %quotients = arith.divsi %numbers, %divisors : tensor<4xi32>
  return %quotients : tensor<4xi32>
}
