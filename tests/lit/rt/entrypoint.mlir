// RUN: passlens-opt %s --split-input-file --xla-rt-convert-to-entrypoint --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @divide(
// CHECK-SAME: %[[CTX:.*]]: !rt.kernel_context, %[[X:.*]]: i32, %[[OK:.*]]: i1) {
// CHECK-NEXT: cf.cond_br %[[OK]], ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: rt.set_output %[[CTX]], 0, %[[X]] : i32
// CHECK-NEXT: rt.set_output %[[CTX]], 1, %[[OK]] : i1
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: rt.set_error %[[CTX]], "not ok"
// CHECK-NEXT: return
func.func @divide(%x: i32, %ok: i1) -> (i32, i1) attributes {rt.entrypoint} {
  cf.assert %ok, "not ok"
  return %x, %ok : i32, i1
}

// CHECK-LABEL: func.func @unmarked(%{{.*}}: i1) -> i1
// CHECK-NEXT: cf.assert
func.func @unmarked(%ok: i1) -> i1 {
  cf.assert %ok, "stays"
  return %ok : i1
}

// -----

// The call's attributes override the declaration's.
// CHECK-NOT: func.func private
// CHECK-LABEL: util.func public @custom(
// CHECK: %[[STATUS:.*]], %[[Y:.*]] = rt.custom_call %{{.*}}["by.name"] (%{{.*}}) {a = 1 : i64, b = 3 : i64} : (f32) -> f32
// CHECK: %[[OK:.*]] = rt.is_ok %[[STATUS]]
// CHECK: cf.cond_br %[[OK]]
// CHECK: rt.custom_call direct %{{.*}}["bound"] () : () -> ()
// CHECK: rt.set_output %{{.*}}, 0, %[[Y]]
// CHECK: rt.set_error %{{.*}}, "custom call 'by.name' failed"
// CHECK-NEXT: util.return
func.func private @dynamic(f32) -> f32 attributes {rt.custom_call = "by.name", a = 1, b = 2}
util.func private @direct() attributes {rt.direct_custom_call = "bound"}
util.func public @custom(%x: f32) -> f32 attributes {rt.entrypoint} {
  %y = func.call @dynamic(%x) {b = 3} : (f32) -> f32
  util.call @direct() : () -> ()
  util.return %y : f32
}

// -----

// The context reaches a callee, and its failure comes back as a leading i1.
// CHECK-LABEL: func.func private @checked(%{{.*}}: !rt.kernel_context, %{{.*}}: i1) -> (i1, i1)
// CHECK: rt.set_error %{{.*}}, "deep"
// CHECK-NEXT: arith.constant false
func.func private @checked(%ok: i1) -> i1 {
  cf.assert %ok, "deep"
  return %ok : i1
}
// CHECK-LABEL: func.func private @pure(%{{.*}}: i1) -> i1
func.func private @pure(%x: i1) -> i1 { return %x : i1 }
// CHECK-LABEL: func.func @outer(
// CHECK: %[[BOTH:.*]]:2 = call @checked(
// CHECK: cf.cond_br %[[BOTH]]#0
// CHECK: call @pure(%[[BOTH]]#1)
// CHECK-NOT: rt.set_error
func.func @outer(%x: i1) -> i1 attributes {rt.entrypoint} {
  %y = call @checked(%x) : (i1) -> i1
  %z = call @pure(%y) : (i1) -> i1
  return %z : i1
}

// -----

// expected-error @+1 {{an entry point must be a func.func or util.func with a body}}
func.func private @bodiless() attributes {rt.entrypoint}

// -----

// expected-error @+1 {{a custom call must be a declaration with a string}}
func.func private @numbered() attributes {rt.custom_call = 1}

// -----

func.func private @call() attributes {rt.custom_call = "f"}
// expected-error @+1 {{it is used where none can be passed}}
func.func private @pointed_at() {
  call @call() : () -> ()
  return
}
func.func @entry() attributes {rt.entrypoint} {
  %f = constant @pointed_at : () -> ()
  call_indirect %f() : () -> ()
  return
}
