// RUN: passlens-opt %s | passlens-opt | FileCheck %s
// RUN: passlens-opt %s --mlir-print-op-generic | passlens-opt --emit-bytecode | passlens-opt | FileCheck %s

// CHECK: util.global private @weights = dense<1.000000e+00> : tensor<4xf32>
util.global private @weights = dense<1.0> : tensor<4xf32>
// CHECK: util.global private mutable @calls {a.b} : i32
util.global private mutable @calls {a.b} : i32
// CHECK: util.global public @limit = 3 : i16
util.global @limit : i16 = 3
// CHECK: util.global public @wide = 3 : i32
util.global @wide : i32 = 3 : i32
// CHECK: util.global public mutable @rows : tensor<?xi8> = dense<0> : tensor<2xi8>
util.global public mutable @rows : tensor<?xi8> = dense<0> : tensor<2xi8>

// CHECK: util.initializer attributes {a.b} {
util.initializer attributes {a.b} {
  // CHECK: %[[X:.*]] = util.unfoldable_constant 5 : i16
  %x = util.unfoldable_constant 5 : i16
  // CHECK: util.global.store %[[X]], @limit : i16
  util.global.store %x, @limit : i16
  // CHECK: util.return
  util.return
}

// CHECK: util.func private @external(i32) -> i32
util.func private @external(i32) -> i32

// CHECK: util.func public @main(%arg0: i32 {a.b}) -> (i32 {a.b}) attributes {inlining_policy = #util.inline.never} {
util.func @main(%x: i32 {a.b}) -> (i32 {a.b}) attributes {inlining_policy = #util.inline.never} {
  // CHECK: %weights = util.global.load immutable @weights : tensor<4xf32>
  %w = util.global.load immutable @weights : tensor<4xf32>
  // CHECK: %0:2 = util.optimization_barrier %arg0, %weights : i32, tensor<4xf32>
  %b:2 = util.optimization_barrier %x, %w : i32, tensor<4xf32>
  // CHECK: %1 = util.call @external(%0#0) : (i32) -> i32
  %y = util.call @external(%b#0) : (i32) -> i32
  // CHECK: util.return %1 : i32
  util.return %y : i32
^never:
  // CHECK: util.unreachable "no \22device\22"
  util.unreachable "no \"device\""
}
