// Every kind of write leaves the caller's input alone. If one did not, the second call of
// --benchmark would get a changed input, and stop at the assertion.
// RUN: %{run} %s --benchmark --input=4xi64=1,2,3,4 --expected=4xi64=9,2,3,4 --expected=4xi64=9,9,3,4 \
// RUN:   --expected=4xi64=9,2,9,4 --expected=4xi64=9,2,3,4

!t = tensor<4xi64>

func.func private @writes(%t: !t, %kind: index) -> !t attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i64
  %nines = arith.constant dense<9> : tensor<2xi64>
  %u = scf.index_switch %kind -> !t
  case 0 {
    %v = tensor.insert %nine into %t[%c0] : !t
    scf.yield %v : !t
  }
  case 1 {
    %v = tensor.insert_slice %nines into %t[0] [2] [1] : tensor<2xi64> into !t
    scf.yield %v : !t
  }
  case 2 {
    %v = tensor.insert_slice %nines into %t[0] [2] [2] : tensor<2xi64> into !t
    scf.yield %v : !t
  }
  default {
    %view = bufferization.to_buffer %t : !t to memref<4xi64>
    memref.store %nine, %view[%c0] : memref<4xi64>
    %v = bufferization.to_tensor %view restrict : memref<4xi64> to !t
    scf.yield %v : !t
  }
  return %u : !t
}

func.func @main(%input: !t) -> (!t, !t, !t, !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i64
  %first = tensor.extract %input[%c0] : !t
  %same = arith.cmpi eq, %first, %one : i64
  cf.assert %same, "the input was overwritten"
  %0 = call @writes(%input, %c0) : (!t, index) -> !t
  %1 = call @writes(%input, %c1) : (!t, index) -> !t
  %2 = call @writes(%input, %c2) : (!t, index) -> !t
  %3 = call @writes(%input, %c3) : (!t, index) -> !t
  return %0, %1, %2, %3 : !t, !t, !t, !t
}
