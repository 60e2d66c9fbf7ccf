// RUN: passlens-opt %s --split-input-file --iree-hal-outline-device-switches | FileCheck %s

func.func private @counts_as_function_0()

// CHECK-LABEL: func.func @chain(
// CHECK-SAME: %[[DEVICE:.*]]: !hal.device, %[[X:.*]]: i32, %[[Y:.*]]: i32)
// CHECK-NEXT:   %[[A:.*]] = hal.device.match.id %[[DEVICE]], pattern = ["a*"]
// CHECK-NEXT:   %[[B:.*]] = hal.device.match.id %[[DEVICE]], pattern = ["b?"]
// CHECK-NEXT:   %[[C:.*]] = hal.device.match.id %[[DEVICE]], pattern = ["\22c"]
// CHECK-NEXT:   %[[BC:.*]] = arith.ori %[[B]], %[[C]]
// CHECK-NEXT:   %[[ALL:.*]] = arith.andi %[[A]], %[[BC]]
// CHECK-NEXT:   cf.cond_br %[[ALL]], ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   %[[R0:.*]] = call @chain_switch_1_0_0_0(%[[X]], %[[Y]])
// CHECK-NEXT:   cf.br ^bb5(%[[R0]] : i32)
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   %[[TRUE:.*]] = arith.constant true
// CHECK-NEXT:   cf.cond_br %[[TRUE]], ^bb3, ^bb4
// CHECK-NEXT: ^bb3:
// CHECK-NEXT:   %[[R1:.*]] = call @chain_switch_1_0_0_1(%[[Y]])
// CHECK-NEXT:   cf.br ^bb5(%[[R1]] : i32)
// CHECK-NEXT: ^bb4:
// CHECK-NEXT:   util.unreachable
// CHECK-NEXT: ^bb5(%[[R:.*]]: i32):
// CHECK-NEXT:   return %[[R]]
// CHECK:      func.func private @chain_switch_1_0_0_0(
// CHECK-NEXT:   arith.subi
// CHECK:      func.func private @chain_switch_1_0_0_1(
// CHECK-NEXT:   cf.br ^bb1
// CHECK:        return
func.func @chain(%device: !hal.device, %x: i32, %y: i32) -> i32 {
  %r = hal.device.switch(%device : !hal.device) -> i32
    #hal.match.all<[#hal.device.match.id<"a*">,
                    #hal.match.any<[#hal.device.match.id<"b?">, #hal.device.match.id<"\"c">]>]>(
        %p = %x : i32, %q = %y : i32) {
      %d = arith.subi %p, %q : i32
      hal.return %d : i32
    },
    #hal.match.always(%p = %y : i32) {
      cf.br ^end
    ^end:
      hal.return %p : i32
    }
  return %r : i32
}

// -----

// Without results the last miss goes on. Two switches add 3 blocks each, so ^next is block 7.
// CHECK-LABEL: util.func public @several(
// CHECK:        %[[NEVER:.*]] = arith.constant false
// CHECK-NEXT:   cf.cond_br %[[NEVER]], ^bb1, ^bb2
// CHECK:        util.call @several_switch_0_0_0_0()
// CHECK:      ^bb2:
// CHECK-NEXT:   cf.br ^bb3
// CHECK:        %[[ALWAYS:.*]] = arith.constant true
// CHECK-NEXT:   cf.cond_br %[[ALWAYS]], ^bb4, ^bb5
// CHECK:        util.call @several_switch_0_0_1_0()
// CHECK:        util.call @several_switch_0_7_0_0()
// CHECK:      util.func private @several_switch_0_0_0_0()
// CHECK-NEXT:   util.return
// CHECK:      util.func private @several_switch_0_0_1_0()
// CHECK:      util.func private @several_switch_0_7_0_0()
util.func public @several(%device: !hal.device) {
  hal.device.switch(%device : !hal.device) #hal.match.any<[]>() { hal.return }
  hal.device.switch(%device : !hal.device) #hal.match.all<[]>() { hal.return }
  cf.br ^next
^next:
  hal.device.switch(%device : !hal.device) #hal.match.always() { hal.return }
  util.return
}

// -----

// CHECK-LABEL: func.func @nested(
// CHECK-NOT:  hal.device.switch(
// CHECK:      func.func private @nested_switch_0_0_0_0(
// CHECK-NEXT:   pattern = ["inner"]
// CHECK:        call @nested_switch_0_0_0_0_switch_1_0_0_0()
// CHECK-NOT:  hal.device.switch(
func.func @nested(%device: !hal.device) {
  hal.device.switch(%device : !hal.device) #hal.match.always(%d = %device : !hal.device) {
    hal.device.switch(%d : !hal.device) #hal.device.match.id<"inner">() { hal.return }
    hal.return
  }
  return
}

// -----

// CHECK-LABEL: func.func @in_loop(
// CHECK:      scf.for
// CHECK-NEXT:   %[[HIT:.*]] = hal.device.match.id
// CHECK-NEXT:   %[[R:.*]] = scf.if %[[HIT]]
// CHECK-NEXT:     func.call @in_loop_switch_0_0_0_0(
// CHECK:        } else {
// CHECK:          cf.assert %false, "no case
// CHECK:        scf.yield %[[R]]
func.func @in_loop(%device: !hal.device, %n: index, %x: f32) -> f32 {
  %sum = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
    %r = hal.device.switch(%device : !hal.device) -> f32
      #hal.device.match.id<"local">(%p = %a : f32) { hal.return %p : f32 }
    scf.yield %r : f32
  }
  return %sum : f32
}

// -----

// CHECK-LABEL: func.func @clash(
// CHECK:        call @[[NEW:clash_switch_0_0_0_0_[0-9]+]]()
// CHECK:      func.func private @[[NEW]]() {
// CHECK:      func.func private @clash_switch_0_0_0_0(i32)
func.func @clash(%device: !hal.device) {
  hal.device.switch(%device : !hal.device) #hal.match.always() { hal.return }
  return
}
func.func private @clash_switch_0_0_0_0(i32)

// -----

// CHECK-LABEL: util.initializer
// CHECK:        call @initializer_switch_0_0_0_0()
// CHECK:      func.func private @initializer_switch_0_0_0_0()
util.initializer {
  %first = arith.constant 0 : index
  %device = hal.device.get %first : !hal.device
  hal.device.switch(%device : !hal.device) #hal.match.always() { hal.return }
  util.return
}
