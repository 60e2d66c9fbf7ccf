// RUN: %{run} %s --tests
// The parts of TOSA that upstream's passes alone get wrong or leave behind.

!bytes = tensor<3xui8>

func.func @unsigned_arithmetic() {
  %a = util.unfoldable_constant dense<[250, 1, 130]> : !bytes
  %b = "tosa.const"() {values = dense<100> : !bytes} : () -> !bytes
  %0 = tosa.maximum %a, %b : (!bytes, !bytes) -> !bytes
  %1 = tosa.clamp %a {min_val = 3 : ui8, max_val = 200 : ui8} : (!bytes) -> !bytes
  %2 = tosa.add %a, %b : (!bytes, !bytes) -> !bytes
  check.expect_eq_const(%0, dense<[250, 100, 130]> : !bytes) : !bytes
  check.expect_eq_const(%1, dense<[200, 3, 130]> : !bytes) : !bytes
  check.expect_eq_const(%2, dense<[94, 101, 230]> : !bytes) : !bytes
  return
}

func.func @unsigned_casts() {
  %floats = util.unfoldable_constant dense<[-4.0, 200.2, 999.0]> : tensor<3xf32>
  %0 = tosa.cast %floats : (tensor<3xf32>) -> !bytes
  %1 = tosa.cast %0 : (!bytes) -> tensor<3xi32>
  check.expect_eq_const(%0, dense<[0, 200, 255]> : !bytes) : !bytes
  check.expect_eq_const(%1, dense<[0, 200, 255]> : tensor<3xi32>) : tensor<3xi32>
  return
}

func.func @computed_shapes() {
  %a = flow.tensor.dynamic_constant dense<[1, 2, 3, 4]> : tensor<4xi32> -> tensor<?xi32>
  %one = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %two = tosa.add_shape %one, %one : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %length = tosa.dim %a {axis = 0 : i32} : (tensor<?xi32>) -> !tosa.shape<1>
  %half = tosa.div_floor_shape %length, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %both = tosa.concat_shape %half, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %middle = tosa.slice %a, %one, %half : (tensor<?xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi32>
  %twice = tosa.tile %middle, %two : (tensor<2xi32>, !tosa.shape<1>) -> tensor<4xi32>
  %rows = tosa.reshape %twice, %both : (tensor<4xi32>, !tosa.shape<2>) -> tensor<?x2xi32>
  %square = tensor.cast %rows : tensor<?x2xi32> to tensor<2x2xi32>
  check.expect_eq_const(%square, dense<[[2, 3], [2, 3]]> : tensor<2x2xi32>) : tensor<2x2xi32>
  return
}

tosa.variable @state = dense<[1, 2]> : tensor<2xi32>

func.func @variables() {
  %old = tosa.variable_read @state : tensor<2xi32>
  %new = tosa.add %old, %old : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  tosa.variable_write @state, %new : tensor<2xi32>
  %read = tosa.variable_read @state : tensor<2xi32>
  check.expect_eq_const(%read, dense<[2, 4]> : tensor<2xi32>) : tensor<2xi32>
  return
}

!signed = tensor<2x!quant.uniform<i8:f32, 0.5:1>>
!unsigned = tensor<2x!quant.uniform<u8:f32, 2.0:100>>

func.func @quantized_types() {
  %floats = util.unfoldable_constant dense<[1.0, -1.5]> : tensor<2xf32>
  %0 = quant.qcast %floats : tensor<2xf32> to !signed
  %1 = tosa.reverse %0 {axis = 0 : i32} : (!signed) -> !signed
  %stored = quant.scast %1 : !signed to tensor<2xi8>
  check.expect_eq_const(%stored, dense<[-2, 3]> : tensor<2xi8>) : tensor<2xi8>
  %2 = "tosa.const"() {values = dense<[200, 0]> : tensor<2xui8>} : () -> !unsigned
  %3 = quant.dcast %2 : !unsigned to tensor<2xf32>
  check.expect_eq_const(%3, dense<[200.0, -200.0]> : tensor<2xf32>) : tensor<2xf32>
  return
}
