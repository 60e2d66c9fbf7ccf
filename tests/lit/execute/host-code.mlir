// RUN: %{run} %s --tests
// Tensors mixed with memrefs, affine loops, vectors and calls.

!t = tensor<4xf32>

func.func @buffer_is_private() {
  %a = util.unfoldable_constant dense<[1.0, 2.0, 3.0, 4.0]> : !t
  %square = arith.mulf %a, %a : !t
  %m = bufferization.to_buffer %square : !t to memref<4xf32>
  affine.for %i = 0 to 4 step 2 {
    %pair = vector.load %m[%i] : memref<4xf32>, vector<2xf32>
    %sum = vector.reduction <add>, %pair : vector<2xf32> into f32
    affine.store %sum, %m[%i] : memref<4xf32>
  }
  %0 = bufferization.to_tensor %m restrict : memref<4xf32> to !t
  %1 = arith.addf %0, %a : !t
  check.expect_eq_const(%1, dense<[6.0, 6.0, 28.0, 20.0]> : !t) : !t
  return
}

func.func @vectors_on_tensors() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %a = util.unfoldable_constant dense<[1.0, 2.0, 3.0, 4.0]> : !t
  %order = arith.constant dense<[3, 0]> : vector<2xi32>
  %all = arith.constant dense<true> : vector<2xi1>
  %tail = vector.transfer_read %a[%c2], %zero : !t, vector<2xf32>
  %ends = vector.gather %a[%c0][%order], %all, %tail : !t, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  %product = arith.mulf %tail, %ends : vector<2xf32>
  %0 = vector.transfer_write %product, %a[%c0] : vector<2xf32>, !t
  check.expect_eq_const(%0, dense<[12.0, 4.0, 3.0, 4.0]> : !t) : !t
  check.expect_eq_const(%a, dense<[1.0, 2.0, 3.0, 4.0]> : !t) : !t
  return
}

func.func private @twice(%x: f32) -> f32 attributes {no_inline} {
  %0 = arith.addf %x, %x : f32
  return %0 : f32
}

func.func @linalg_that_calls() {
  %c3 = arith.constant 3 : index
  %a = util.unfoldable_constant dense<[1.0, 2.0, 3.0, 4.0]> : !t
  %last_seen = memref.alloca() : memref<f32>
  %0 = linalg.map ins(%a : !t) outs(%a : !t) (%x: f32, %unused: f32) {
    memref.store %x, %last_seen[] : memref<f32>
    %y = func.call @twice(%x) : (f32) -> f32
    %last = tensor.extract %a[%c3] : !t
    %sum = arith.addf %y, %last : f32
    linalg.yield %sum : f32
  }
  %seen = memref.load %last_seen[] : memref<f32>
  check.expect_eq_const(%0, dense<[6.0, 8.0, 10.0, 12.0]> : !t) : !t
  check.expect_eq_const(%seen, 4.0 : f32) : f32
  return
}

func.func @bufferization_hints() {
  %a = util.unfoldable_constant dense<[1.0, 2.0, 3.0, 4.0]> : !t
  %copy = bufferization.alloc_tensor() copy(%a) : !t
  %fresh = bufferization.alloc_tensor() : !t
  %0 = linalg.negf ins(%copy : !t) outs(%fresh : !t) -> !t
  %1 = bufferization.materialize_in_destination %0 in %copy : (!t, !t) -> !t
  %m = memref.alloca() : memref<4xf32>
  bufferization.materialize_in_destination %1 in writable %m : (!t, memref<4xf32>) -> ()
  bufferization.dealloc_tensor %fresh : !t
  %2 = bufferization.to_tensor %m : memref<4xf32> to !t
  check.expect_eq_const(%2, dense<[-1.0, -2.0, -3.0, -4.0]> : !t) : !t
  return
}

func.func @reads_its_own_write() {
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9.0 : f32
  %a = util.unfoldable_constant dense<[1.0, 2.0, 3.0, 4.0]> : !t
  %m = bufferization.to_buffer %a : !t to memref<4xf32>
  memref.store %nine, %m[%c1] : memref<4xf32>
  %x = memref.load %m[%c1] : memref<4xf32>
  check.expect_eq(%x, %nine) : f32
  return
}

func.func @masked_write() {
  %c1 = arith.constant 1 : index
  %a = util.unfoldable_constant dense<[1.0, 2.0, 3.0, 4.0]> : !t
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %zeros = arith.constant dense<0.0> : vector<3xf32>
  %0 = vector.mask %mask { vector.transfer_write %zeros, %a[%c1] : vector<3xf32>, !t } : vector<3xi1> -> !t
  check.expect_eq_const(%0, dense<[1.0, 0.0, 3.0, 0.0]> : !t) : !t
  return
}

func.func @softmax_in_place() {
  %seven = arith.constant 7.0 : f32
  %m = memref.alloca() : memref<4xf32>
  linalg.fill ins(%seven : f32) outs(%m : memref<4xf32>)
  linalg.softmax dimension(0) ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  %0 = bufferization.to_tensor %m : memref<4xf32> to !t
  check.expect_almost_eq_const(%0, dense<0.25> : !t) : !t
  return
}
