// RUN: gzip < %s > %t.gz
// RUN: passlens run %t.gz --input=2xi32=3,4 | grep '2xi32=9 16'
// RUN: passlens verify %t.gz

func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %square = arith.muli %x, %x : tensor<2xi32>
  return %square : tensor<2xi32>
}
