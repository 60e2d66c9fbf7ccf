// RUN: passlens-opt %s --split-input-file --verify-diagnostics

func.func @no_extent(%value: f32) {
  // expected-error @+1 {{needs 1 extents in {...} for 'tensor<?xf32>', but has 0}}
  %0 = flow.tensor.splat %value : tensor<?xf32>
  return
}

// -----
func.func @too_few_indices(%t: tensor<2x3xf32>, %i: index) {
  // expected-error @+1 {{needs 2 indices for 'tensor<2x3xf32>', but has 1}}
  %0 = flow.tensor.load %t[%i] : tensor<2x3xf32>
  return
}

// -----
func.func @too_few_lengths(%t: tensor<2x3xf32>, %i: index) {
  // expected-error @+1 {{needs 2 lengths}}
  %0 = flow.tensor.slice %t[%i, %i for %i] : tensor<2x3xf32> -> tensor<1x3xf32>
  return
}

// -----
func.func @loses_bytes(%t: tensor<3xf32>) {
  // expected-error @+1 {{turns 12 bytes into 8}}
  %0 = flow.tensor.bitcast %t : tensor<3xf32> -> tensor<1xi64>
  return
}

// -----
func.func @other_rank() {
  // expected-error @+1 {{cannot give a 'tensor<2xf32>' the type 'tensor<?x?xf32>'}}
  %0 = flow.tensor.dynamic_constant dense<1.0> : tensor<2xf32> -> tensor<?x?xf32>
  return
}

// -----
func.func @index_elements(%t: tensor<2xindex>) {
  // expected-error @+1 {{cannot take or return 'tensor<2xindex>'; cast its elements to i64}}
  %0 = flow.dispatch.workgroups(%t) : (tensor<2xindex>) -> tensor<2xi64> = () { flow.return }
  return
}

// -----
func.func @tied_to_a_stranger(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{a result can only be tied to an operand, once}}
  %0 = flow.dispatch.workgroups(%a) : (tensor<2xf32>) -> %b = () { flow.return }
  return
}

// -----
func.func @other_result(%t: tensor<2xf32>) {
  %0 = flow.dispatch.region -> (tensor<3xf32>) {
    // expected-error @+1 {{returns ('tensor<2xf32>'), but its region yields ('tensor<3xf32>')}}
    flow.return %t : tensor<2xf32>
  }
  return
}

// -----
func.func @reads_output(%out: !flow.dispatch.tensor<writeonly:tensor<4xf32>>) {
  // expected-error @+1 {{is not allowed on}}
  %0 = flow.dispatch.tensor.load %out, offsets = [0], sizes = [4], strides = [1]
      : !flow.dispatch.tensor<writeonly:tensor<4xf32>> -> tensor<4xf32>
  return
}

// -----
func.func @other_window(%t: tensor<3xf32>, %out: !flow.dispatch.tensor<writeonly:tensor<4xf32>>) {
  // expected-error @+1 {{has a window of 'tensor<2xf32>', which is not 'tensor<3xf32>'}}
  flow.dispatch.tensor.store %t, %out, offsets = [0], sizes = [2], strides = [1]
      : tensor<3xf32> -> !flow.dispatch.tensor<writeonly:tensor<4xf32>>
  return
}

// -----
flow.executable private @empty {
  // expected-error @+1 {{has no function of the same name}}
  flow.executable.export public @kernel
  builtin.module {}
}

// -----
flow.executable private @nullary {
  flow.executable.export public @kernel
  builtin.module { func.func @kernel() { return } }
}
func.func @passes_too_much(%n: index) {
  // expected-error @+1 {{passes ('index'), but the kernel takes ()}}
  flow.dispatch @nullary::@kernel(%n) : (index) -> ()
  return
}
