// RUN: passlens-opt %s --passlens-flow-form-dispatch-regions --allow-unregistered-dialect \
// RUN:   | FileCheck %s

!t = tensor<4x4xf32>

// CHECK-LABEL: @matmul_with_epilogue
// CHECK-NEXT: arith.constant
// CHECK-NEXT: flow.dispatch.region
// CHECK-NOT: flow.return
// CHECK: linalg.fill
// CHECK-NEXT: linalg.transpose
// CHECK-NEXT: linalg.matmul
// CHECK-NEXT: linalg.exp
// CHECK-NEXT: flow.return
// CHECK-NOT: flow.dispatch.region
func.func @matmul_with_epilogue(%a: !t, %b: !t) -> !t {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : !t
  %0 = linalg.fill ins(%zero : f32) outs(%e : !t) -> !t
  %1 = linalg.transpose ins(%b : !t) outs(%e : !t) permutation = [1, 0]
  %2 = linalg.matmul ins(%a, %1 : !t, !t) outs(%0 : !t) -> !t
  %3 = linalg.exp ins(%2 : !t) outs(%e : !t) -> !t
  return %3 : !t
}

// The first matmul would repeat the exponentials, and a kernel holds one reduction.
// CHECK-LABEL: @no_repeated_work
// CHECK: linalg.exp
// CHECK-NEXT: flow.return
// CHECK: linalg.matmul
// CHECK-NEXT: flow.return
// CHECK: linalg.matmul
// CHECK-NEXT: flow.return
func.func @no_repeated_work(%a: !t, %b: !t) -> !t {
  %0 = linalg.exp ins(%a : !t) outs(%b : !t) -> !t
  %1 = linalg.matmul ins(%0, %b : !t, !t) outs(%a : !t) -> !t
  %2 = linalg.matmul ins(%a, %b : !t, !t) outs(%1 : !t) -> !t
  return %2 : !t
}

// CHECK-LABEL: @diamond
// CHECK-NEXT: flow.dispatch.region
// CHECK-NEXT: linalg.exp
// CHECK-NEXT: linalg.negf
// CHECK-NEXT: linalg.mul
func.func @diamond(%a: !t) -> !t {
  %0 = linalg.exp ins(%a : !t) outs(%a : !t) -> !t
  %1 = linalg.negf ins(%0 : !t) outs(%a : !t) -> !t
  %2 = linalg.mul ins(%0, %1 : !t, !t) outs(%a : !t) -> !t
  return %2 : !t
}

// CHECK-LABEL: @devices
// CHECK-NEXT: flow.dispatch.region {{.*}}stream.affinity = #hal.device.promise<@gpu>
// CHECK: flow.dispatch.region {{.*}}profile.tag = 7
func.func @devices(%a: !t) -> !t {
  %0 = linalg.exp {stream.affinity = #hal.device.promise<@gpu>} ins(%a : !t) outs(%a : !t) -> !t
  %1 = linalg.negf {profile.tag = 7} ins(%0 : !t) outs(%a : !t) -> !t
  return %1 : !t
}

// Asking for an extent does not keep a producer out of its user's kernel.
// CHECK-LABEL: @extents
// CHECK: %[[N:.+]] = tensor.dim %arg0
// CHECK-NEXT: flow.dispatch.region -> (tensor<?xf32>{%[[N]]})
// CHECK-NEXT: linalg.exp
// CHECK-NEXT: tensor.empty(%[[N]])
// CHECK-NEXT: linalg.negf
func.func @extents(%a: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %0 = linalg.exp ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %n = tensor.dim %0, %c0 : tensor<?xf32>
  %e = tensor.empty(%n) : tensor<?xf32>
  %1 = linalg.negf ins(%0 : tensor<?xf32>) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @stays_on_host
// CHECK-NOT: flow.dispatch.region
// CHECK: return
func.func @stays_on_host(%a: !t, %value: f32) -> (!t, !t) {
  %0 = linalg.fill ins(%value : f32) outs(%a : !t) -> !t
  %1 = linalg.map ins(%a : !t) outs(%a : !t) (%x: f32, %unused: f32) {
    vector.print %x : f32
    linalg.yield %x : f32
  }
  return %0, %1 : !t, !t
}

!rows = tensor<8x100xf32>

// A row's sum is found once, in the kernel that uses it for each element of the row.
// CHECK-LABEL: @row_sum_serves_its_row
// CHECK: flow.dispatch.region
// CHECK-NEXT: linalg.exp
// CHECK-NEXT: linalg.reduce
// CHECK-NEXT: linalg.broadcast
// CHECK-NEXT: linalg.div
// CHECK-NEXT: flow.return
func.func @row_sum_serves_its_row(%x: !rows, %init: tensor<8xf32>) -> !rows {
  %0 = linalg.exp ins(%x : !rows) outs(%x : !rows) -> !rows
  %1 = linalg.reduce {arith.addf} ins(%0 : !rows) outs(%init : tensor<8xf32>) dimensions = [1]
  %2 = linalg.broadcast ins(%1 : tensor<8xf32>) outs(%x : !rows) dimensions = [1]
  %3 = linalg.div ins(%0, %2 : !rows, !rows) outs(%x : !rows) -> !rows
  return %3 : !rows
}

// CHECK-LABEL: @column_sum_stays_apart
// CHECK: linalg.reduce
// CHECK-NEXT: flow.return
func.func @column_sum_stays_apart(%x: !rows, %init: tensor<100xf32>) -> !rows {
  %0 = linalg.reduce {arith.addf} ins(%x : !rows) outs(%init : tensor<100xf32>) dimensions = [0]
  %1 = linalg.broadcast ins(%0 : tensor<100xf32>) outs(%x : !rows) dimensions = [0]
  %2 = linalg.div ins(%x, %1 : !rows, !rows) outs(%x : !rows) -> !rows
  return %2 : !rows
}
