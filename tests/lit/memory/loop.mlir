// A loop over tensors needs as much memory for 10,000 iterations as for 3, and leaks nothing.
// DEFINE: %{count} = %{run} %s --function count --json --input=1024xf32=0
// RUN: %{count} --input=3 --expected=1024xf32=3 > %t
// RUN: %{count} --input=10000 --expected=1024xf32=10000 >> %t
// RUN: FileCheck %s < %t

// CHECK: "heldBytes":0,
// CHECK: "peakBytes":[[PEAK:[0-9]+]],
// CHECK: "heldBytes":0,
// CHECK: "peakBytes":[[PEAK]],

!vector = tensor<1024xf32>

func.func private @increment(%t: !vector) -> !vector attributes {no_inline} {
  %one = arith.constant dense<1.0> : !vector
  %u = arith.addf %t, %one : !vector
  return %u : !vector
}

// Each iteration makes tensors in a call, in a branch, by slices and for the host.
func.func @count(%first: !vector, %n: index) -> !vector {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last:2 = scf.for %i = %c0 to %n step %c1 iter_args(%t = %first, %old = %first) -> (!vector, !vector) {
    %u = func.call @increment(%t) : (!vector) -> !vector
    %odd = arith.index_cast %i : index to i1
    %v = scf.if %odd -> !vector {
      %half = tensor.extract_slice %u[0] [512] [1] : !vector to tensor<512xf32>
      %w = tensor.insert_slice %half into %u[512] [512] [1] : tensor<512xf32> into !vector
      scf.yield %w : !vector
    } else {
      %view = bufferization.to_buffer %u : !vector to memref<1024xf32>
      %x = memref.load %view[%c1] : memref<1024xf32>
      memref.store %x, %view[%c0] : memref<1024xf32>
      %w = bufferization.to_tensor %view restrict : memref<1024xf32> to !vector
      scf.yield %w : !vector
    }
    scf.yield %v, %t : !vector, !vector
  }
  return %last#0 : !vector
}
