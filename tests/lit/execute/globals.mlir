// RUN: %{run} %s --tests
// Mutable globals, initializers and weights in resources.

!t = tensor<2xf32>

util.global private @squares : !t
util.initializer {
  %0 = arith.constant dense_resource<weights> : !t
  %1 = func.call @square(%0) : (!t) -> !t
  util.global.store %1, @squares : !t
  util.return
}

func.func private @square(%t: !t) -> !t {
  %0 = tosa.abs %t : (!t) -> !t
  %1 = arith.mulf %0, %0 : !t
  return %1 : !t
}

func.func @initialized() {
  %0 = util.global.load @squares : !t
  check.expect_eq_const(%0, dense<[1.0, 4.0]> : !t) : !t
  return
}

ml_program.global private @step(dense_resource<weights> : !t) : !t
ml_program.global private mutable @total(dense<10.0> : !t) : !t

func.func private @accumulate() attributes {no_inline} {
  %step = ml_program.global_load_const @step : !t
  %old = ml_program.global_load @total : !t
  %new = arith.addf %old, %step : !t
  ml_program.global_store @total = %new : !t
  return
}

func.func @state() {
  %before = ml_program.global_load @total : !t
  call @accumulate() : () -> ()
  call @accumulate() : () -> ()
  %after = ml_program.global_load @total : !t
  %gain = arith.subf %after, %before : !t
  check.expect_eq_const(%gain, dense<[2.0, 4.0]> : !t) : !t
  return
}

{-#
  dialect_resources: {builtin: {weights: "0x040000000000803F00000040"}}
#-}
