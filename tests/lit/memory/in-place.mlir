// Each tensor here has 40,000 bytes, so the peak counts the tensors that were alive at once.
// REQUIRES: cpu
// DEFINE: %{call} = %{run} %s --json --output=@%t.npy --input=10000xi32=0 --function

// The caller's input, and one copy that all 10,000 updates share.
// RUN: %{call} updates | FileCheck %s -DPEAK=80000
// The input, and one step's operand and result: the others are freed on the way.
// RUN: %{call} chain | FileCheck %s -DPEAK=120000

// CHECK: "heldBytes":0,
// CHECK: "peakBytes":[[PEAK]],

!vector = tensor<10000xi32>

func.func @updates(%first: !vector) -> !vector {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 10000 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%t = %first) -> !vector {
    %value = arith.index_cast %i : index to i32
    %odd = arith.index_cast %i : index to i1
    %u = scf.if %odd -> !vector {
      %v = tensor.insert %value into %t[%i] : !vector
      scf.yield %v : !vector
    } else {
      %part = tensor.splat %value : tensor<1xi32>
      %v = tensor.insert_slice %part into %t[%i] [1] [1] : tensor<1xi32> into !vector
      scf.yield %v : !vector
    }
    scf.yield %u : !vector
  }
  return %last : !vector
}

func.func private @double(%t: !vector) -> !vector attributes {no_inline} {
  %u = arith.addi %t, %t : !vector
  return %u : !vector
}

func.func @chain(%a: !vector) -> !vector {
  %b = call @double(%a) : (!vector) -> !vector
  %c = call @double(%b) : (!vector) -> !vector
  %d = call @double(%c) : (!vector) -> !vector
  %e = call @double(%d) : (!vector) -> !vector
  return %e : !vector
}
