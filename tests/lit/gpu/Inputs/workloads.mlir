// Kernels that fill many workgroups, with sizes that no tile divides. They are compared with the CPU.

#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

func.func @elementwise(%x: tensor<1000003xf32>, %y: tensor<1000003xf32>) -> tensor<1000003xf32> {
  %product = arith.mulf %x, %y : tensor<1000003xf32>
  %bent = math.tanh %product : tensor<1000003xf32>
  %sum = arith.addf %bent, %x : tensor<1000003xf32>
  return %sum : tensor<1000003xf32>
}

func.func @transpose(%x: tensor<301x517xi16>) -> tensor<517x301xi16> {
  %empty = tensor.empty() : tensor<517x301xi16>
  %y = linalg.transpose ins(%x : tensor<301x517xi16>) outs(%empty : tensor<517x301xi16>)
      permutation = [1, 0]
  return %y : tensor<517x301xi16>
}

func.func @sums(%x: tensor<67x3001xf32>) -> (tensor<67xf32>, tensor<3001xf32>, tensor<f32>) {
  %no_rows = arith.constant dense<0.0> : tensor<67xf32>
  %no_columns = arith.constant dense<0.0> : tensor<3001xf32>
  %lowest = arith.constant dense<0xFF800000> : tensor<f32>
  %rows = linalg.reduce {arith.addf} ins(%x : tensor<67x3001xf32>) outs(%no_rows : tensor<67xf32>)
      dimensions = [1]
  %columns = linalg.reduce {arith.addf} ins(%x : tensor<67x3001xf32>)
      outs(%no_columns : tensor<3001xf32>) dimensions = [0]
  %most = linalg.reduce {arith.maximumf} ins(%x : tensor<67x3001xf32>) outs(%lowest : tensor<f32>)
      dimensions = [0, 1]
  return %rows, %columns, %most : tensor<67xf32>, tensor<3001xf32>, tensor<f32>
}

func.func @log_sum_exp(%x: tensor<129x1025xf32>) -> tensor<129xf32> {
  %zeros = arith.constant dense<0.0> : tensor<129xf32>
  %sums = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<129x1025xf32>) outs(%zeros : tensor<129xf32>) {
  ^bb0(%element: f32, %sum: f32):
    %power = math.exp %element : f32
    %next = arith.addf %sum, %power : f32
    linalg.yield %next : f32
  } -> tensor<129xf32>
  %logs = math.log %sums : tensor<129xf32>
  return %logs : tensor<129xf32>
}

func.func @matmul(%a: tensor<259x387xf32>, %b: tensor<387x133xf32>) -> tensor<259x133xf32> {
  %zeros = arith.constant dense<0.0> : tensor<259x133xf32>
  %c = linalg.matmul ins(%a, %b : tensor<259x387xf32>, tensor<387x133xf32>)
      outs(%zeros : tensor<259x133xf32>) -> tensor<259x133xf32>
  return %c : tensor<259x133xf32>
}

func.func @integer_batch_matmul(%a: tensor<?x70x45xi8>, %b: tensor<?x45x66xi8>,
                                %c: tensor<?x70x66xi32>) -> tensor<?x70x66xi32> {
  %sum = linalg.batch_matmul ins(%a, %b : tensor<?x70x45xi8>, tensor<?x45x66xi8>)
      outs(%c : tensor<?x70x66xi32>) -> tensor<?x70x66xi32>
  return %sum : tensor<?x70x66xi32>
}

func.func @convolution(%image: tensor<2x31x35x19xf32>, %filter: tensor<3x3x19x37xf32>)
    -> tensor<2x15x17x37xf32> {
  %zeros = arith.constant dense<0.0> : tensor<2x15x17x37xf32>
  %y = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>}
      ins(%image, %filter : tensor<2x31x35x19xf32>, tensor<3x3x19x37xf32>)
      outs(%zeros : tensor<2x15x17x37xf32>) -> tensor<2x15x17x37xf32>
  return %y : tensor<2x15x17x37xf32>
}

func.func @softmax(%short: tensor<4201x70xf32>, %long: tensor<?x3x4099xf32>)
    -> (tensor<4201x70xf32>, tensor<?x3x4099xf32>) {
  %0 = linalg.softmax dimension(1) ins(%short : tensor<4201x70xf32>)
      outs(%short : tensor<4201x70xf32>) -> tensor<4201x70xf32>
  %1 = linalg.softmax dimension(2) ins(%long : tensor<?x3x4099xf32>)
      outs(%long : tensor<?x3x4099xf32>) -> tensor<?x3x4099xf32>
  return %0, %1 : tensor<4201x70xf32>, tensor<?x3x4099xf32>
}
