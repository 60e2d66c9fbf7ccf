// RUN: %{run} %s --tests

!t = tensor<?xf32>
!f = (!t) -> !t

func.func private @double(%t: !t) -> !t {
  %0 = arith.addf %t, %t : !t
  return %0 : !t
}

func.func private @repeat(%t: !t) -> !t {
  %0 = tensor.concat dim(0) %t, %t : (!t, !t) -> !t
  return %0 : !t
}

func.func private @apply(%f: !f, %t: !t) -> !t attributes {no_inline} {
  %0 = func.call_indirect %f(%t) : !f
  return %0 : !t
}

func.func @chosen_at_run_time() {
  %x = flow.tensor.dynamic_constant dense<3.0> : tensor<1xf32> -> !t
  %double = func.constant @double : !f
  %repeat = func.constant @repeat : !f
  %no = util.unfoldable_constant false
  %chosen = arith.select %no, %double, %repeat : !f
  %0 = func.call @apply(%chosen, %x) : (!f, !t) -> !t
  %1 = func.call @apply(%double, %0) : (!f, !t) -> !t
  %expected = flow.tensor.dynamic_constant dense<6.0> : tensor<2xf32> -> !t
  check.expect_eq(%1, %expected) : !t
  return
}
