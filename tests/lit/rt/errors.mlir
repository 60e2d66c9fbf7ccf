// RUN: passlens-opt %s --split-input-file --verify-diagnostics

func.func @negative_index(%ctx: !rt.kernel_context, %k: i32) {
  // expected-error @+1 {{attribute 'index' failed to satisfy constraint}}
  rt.set_output %ctx, -1, %k : i32
  return
}

// -----

func.func @nameless(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{needs a callee whose name is not empty}}
  rt.custom_call %ctx[""] () : () -> ()
  return
}

// -----

func.func @name_cut_short(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{has no NUL in it}}
  rt.custom_call %ctx["a\00b"] () : () -> ()
  return
}

// -----

func.func @no_context(%k: i32) {
  // expected-error @+1 {{operand #0 must be the runtime's state}}
  "rt.set_error"(%k) {error = "x"} : (i32) -> ()
  return
}

// -----

func.func @no_status(%ctx: !rt.kernel_context) {
  // expected-error @+1 {{result #0 must be whether a custom call succeeded}}
  %0 = "rt.custom_call"(%ctx) {callee = "f"} : (!rt.kernel_context) -> i1
  return
}
