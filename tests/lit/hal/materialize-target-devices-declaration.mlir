// The verifier refuses a public declaration, so only unverified IR can have one.
// RUN: passlens-opt %s --mlir-very-unsafe-disable-verifier-on-parsing --verify-each=false \
// RUN:   --iree-hal-materialize-target-devices --mlir-print-assume-verified | FileCheck %s

// CHECK: @declared(tensor<f32> {stream.affinity = #hal.device.affinity<@a>}) -> (tensor<f32> {stream.affinity = #hal.device.affinity<@a>})
module attributes {hal.device.targets = {a = #hal.device.ordinal<0>}} {
  util.func public @declared(tensor<f32>) -> tensor<f32>
}
