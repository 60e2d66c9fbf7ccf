// RUN: passlens-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{unknown lifetime 'forever'; use one of *, external, staging}}
func.func private @lifetime(!stream.resource<forever>)

// -----

func.func @staging(%v: i64, %n: index) {
  // expected-error @+1 {{must be a resource that is not staging}}
  %s = stream.builtin.splat.i64 %v : i64 -> !stream.resource<staging>{%n}
  return
}

// -----

func.func @odd_width(%v: i48, %n: index) {
  // expected-error @+1 {{must be 64-bit signless integer}}
  %s = "stream.builtin.splat.i64"(%v, %n) : (i48, index) -> !stream.resource<*>
  return
}

// -----

func.func @wide_fill(%v: i64, %n: index) {
  // expected-error @+1 {{must be 8-bit signless integer or 16-bit}}
  %s = stream.async.splat %v : i64 -> !stream.resource<*>{%n}
  return
}

// -----

func.func @no_export() {
  // expected-error @+1 {{@e::@k is not the export of an executable}}
  stream.async.dispatch @e::@k() : () -> ()
  return
}

// -----

// expected-error @+1 {{needs exactly one builtin.module}}
stream.executable private @e {
  stream.executable.export public @k
}

// -----

stream.executable private @e {
  // expected-error @+1 {{needs a function of the same name}}
  stream.executable.export public @k
  builtin.module {}
}

// -----

func.func @unsized() {
  // expected-error @+1 {{cannot tell the size of 'tensor<2xvector<4xf32>>'}}
  %n = stream.tensor.sizeof tensor<2xvector<4xf32>> : index
  return
}
