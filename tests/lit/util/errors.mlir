// RUN: passlens-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{needs `: type` or `= value`}}
util.global private @untyped

// -----
// expected-error @+1 {{has type 'tensor<3xf32>', but its initial value has 'tensor<2xf32>'}}
util.global private @short : tensor<3xf32> = dense<0.0> : tensor<2xf32>

// -----
util.func @missing() {
  // expected-error @+1 {{names @nowhere, which is not a util.global}}
  %0 = util.global.load @nowhere : i32
  util.return
}

// -----
util.global private @count : i32
util.func @mistyped() {
  // expected-error @+1 {{has type 'i64', but @count has 'i32'}}
  %0 = util.global.load @count : i64
  util.return
}

// -----
util.global private mutable @count : i32
util.func @promised() {
  // expected-error @+1 {{is marked immutable, but @count is mutable}}
  %0 = util.global.load immutable @count : i32
  util.return
}

// -----
util.global private @count : i32
util.func @overwrites(%value: i32) {
  // expected-error @+1 {{writes @count outside an initializer; declare the global `mutable`}}
  util.global.store %value, @count : i32
  util.return
}

// -----
util.func @forgets() -> i32 {
  // expected-error @+1 {{returns (), but the function declares ('i32')}}
  util.return
}

// -----
util.func private @callee(i32)
util.func @caller() {
  // expected-error @+1 {{has type '() -> ()', but @callee has '(i32) -> ()'}}
  util.call @callee() : () -> ()
  util.return
}

// -----
util.func @caller() {
  // expected-error @+1 {{names @nobody, which is not a function}}
  util.call @nobody() : () -> ()
  util.return
}

// -----
util.func @converts(%value: i32) {
  // expected-error @+1 {{must have the same operand and result types}}
  %0 = "util.optimization_barrier"(%value) : (i32) -> i64
  util.return
}
