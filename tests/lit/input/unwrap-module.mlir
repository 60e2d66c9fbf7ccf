// RUN: passlens-opt %s --passlens-unwrap-module --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

// CHECK: module attributes {a.b} {
// CHECK-NEXT: func.func private @program()
// CHECK-NEXT: }
module attributes {a.b} {
  func.func private @program()
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}

// -----
func.func private @outer()
// expected-error @+1 {{a program is one module; move the functions of this one to the top level}}
module @library {
  func.func private @inner()
}
