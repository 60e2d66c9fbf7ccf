// RUN: passlens-opt %s --passlens-stream-place-ops | FileCheck %s
// RUN: passlens-opt %s --passlens-stream-place-ops --passlens-stream-insert-transfers | FileCheck %s --check-prefix=MOVE

#a = #hal.device.affinity<@a>
#b = #hal.device.affinity<@b>
!t = tensor<4xf32>

module attributes {stream.affinity.default = #a} {
util.global private @a = #hal.device.target<"local">
util.global private @b = #hal.device.target<"local">
util.global private @card = #hal.device.target<"vulkan">

// CHECK: @state {stream.affinity = #hal.device.affinity<@b>, stream.reasons = ["a value stored in it is there", "that goes back to a transfer"]}
util.global private mutable @state : !t

flow.executable private @e {
  flow.executable.export public @k
  builtin.module {
    func.func @k(%x: !flow.dispatch.tensor<readonly:!t>, %y: !flow.dispatch.tensor<readonly:!t>,
                 %out: !flow.dispatch.tensor<writeonly:!t>) { return }
  }
}

// CHECK-LABEL: @causes(
// CHECK-NEXT: arith.constant {{.*}}<@b>, stream.reasons = ["it is used there, by flow.dispatch", "that goes back to a transfer"]
// CHECK-NEXT: flow.tensor.transfer {{.*}}<@b>, stream.reasons = ["it is the target of this transfer"]
// CHECK-NEXT: flow.dispatch {{.*}}<@b>, stream.reasons = ["its operand 1 is there", "that goes back to a transfer"]
// CHECK-NEXT: flow.dispatch {{.*}}<@a>, stream.reasons = ["its operand 0 is there", "that goes back to argument 0 of @causes, which is on the default device"]
// CHECK-NEXT: flow.dispatch {{.*}}<@b>, stream.reasons = ["it has its own stream.affinity"]
// MOVE-LABEL: @causes(
// MOVE:      %[[P:.*]] = flow.dispatch
// MOVE-NEXT: %[[P_ON_A:.*]] = flow.tensor.transfer %[[P]] {{.*}}stream.source = #hal.device.affinity<@b>} : tensor<4xf32> to #hal.device.affinity<@a>
// MOVE-NEXT: %[[Q:.*]] = flow.dispatch @e::@k(%arg0, %[[P_ON_A]])
// MOVE-NEXT: %[[Q_ON_B:.*]] = flow.tensor.transfer %[[Q]]
// MOVE-NEXT: %[[R:.*]] = flow.dispatch @e::@k(%[[Q_ON_B]], %[[Q_ON_B]])
// MOVE-NEXT: util.global.store
// MOVE-NEXT: %[[R_ON_A:.*]] = flow.tensor.transfer %[[R]]
// MOVE-NEXT: return %[[R_ON_A]]
func.func @causes(%x: !t {stream.affinity = #a}) -> (!t {stream.affinity = #a}) {
  %weights = arith.constant dense<1.0> : !t
  %moved = flow.tensor.transfer %x : !t to #b
  %p = flow.dispatch @e::@k(%weights, %moved) : (!t, !t) -> !t
  %q = flow.dispatch @e::@k(%x, %p) : (!t, !t) -> !t
  %r = flow.dispatch @e::@k(%q, %q) {stream.affinity = #b} : (!t, !t) -> !t
  util.global.store %moved, @state : !t
  return %r : !t
}

// CHECK-LABEL: @more_causes(
// CHECK:      flow.tensor.update {{.*}}<@b>, stream.reasons = ["the tensor that it updates is there"
// CHECK-NEXT: flow.tensor.splat {{.*}}<@a>, stream.reasons = ["it is used there
// CHECK-NEXT: flow.dispatch {{.*}}<@a>, stream.reasons = ["it is the default device"]
// CHECK-NEXT: flow.dispatch {{.*}}<@b>, stream.reasons = ["a barrier pins its result"]
// CHECK:      flow.tensor.splat {{.*}}<@b>, stream.reasons = ["it is inside scf.execute_region, which has a stream.affinity"]
func.func @more_causes(%x: !t {stream.affinity = #a}, %i: index, %v: f32) {
  %state = util.global.load @state : !t
  %updated = flow.tensor.update %x, %state[%i] : !t -> %state as !t
  %same = flow.tensor.splat %v : !t
  %p = flow.dispatch @e::@k(%same, %same) : (!t, !t) -> !t
  %q = flow.dispatch @e::@k(%p, %p) : (!t, !t) -> !t
  %pinned = flow.tensor.barrier %q : !t on #b
  scf.execute_region {
    %inner = flow.tensor.splat %v : !t
    scf.yield
  } {stream.affinity = #b}
  return
}

// CHECK-LABEL: @callee(
// CHECK-NEXT: flow.dispatch {{.*}}<@b>, {{.*}}argument 0 of @loop"]
func.func private @callee(%x: !t) -> !t {
  %y = flow.dispatch @e::@k(%x, %x) : (!t, !t) -> !t
  return %y : !t
}

// What the loop only reads moves once, before it; what one branch needs moves in that branch.
// MOVE-LABEL: @loop(
// MOVE-NEXT: flow.tensor.transfer %arg1
// MOVE-NEXT: scf.for
// MOVE-NOT:    flow.tensor.transfer
// MOVE:        scf.if
// MOVE-NEXT:     flow.tensor.transfer {{.*}} to #hal.device.affinity<@a>
// MOVE-NOT:    flow.tensor.transfer
// MOVE:      return
func.func @loop(%x: !t {stream.affinity = #b}, %w: !t {stream.affinity = #a}, %n: index, %flag: i1) {
  %last = scf.for %i = %n to %n step %n iter_args(%t = %x) -> !t {
    %u = func.call @callee(%t) : (!t) -> !t
    %next = flow.dispatch @e::@k(%u, %w) : (!t, !t) -> !t
    scf.if %flag {
      %side = flow.dispatch @e::@k(%w, %next) : (!t, !t) -> !t
    }
    scf.yield %next : !t
  }
  return
}

// CHECK-LABEL: @host_writes(
// CHECK: bufferization.to_tensor {{.*}}<@b>, stream.reasons = ["the tensor that it updates is there"
func.func @host_writes(%x: !t {stream.affinity = #b}) -> (!t {stream.affinity = #a}) {
  %view = bufferization.to_buffer %x : !t to memref<4xf32>
  %y = bufferization.to_tensor %view : memref<4xf32> to !t
  return %y : !t
}

// MOVE-LABEL: @from_host(
// MOVE-NEXT: %[[UP:.*]] = flow.tensor.transfer %arg0 {{.*}}arrives on the host"]} : tensor<4xf32> to #hal.device.affinity<@card>
// MOVE-NEXT: flow.dispatch @e::@k(%[[UP]], %[[UP]])
func.func @from_host(%x: !t {stream.affinity = #hal.device.affinity<@card>}) {
  %y = flow.dispatch @e::@k(%x, %x) : (!t, !t) -> !t
  return
}
}
