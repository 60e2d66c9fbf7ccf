// A hand-written switch may hold tensor work, also inside a loop.
// RUN: passlens run %s --input=2xi32=3,4 --input=3 --expected=2xi32=24,32

func.func @main(%first: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %device = hal.device.get %c0 : !hal.device
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%t = %first) -> tensor<?xi32> {
    %next = hal.device.switch(%device : !hal.device) -> tensor<?xi32>
      #hal.device.match.id<"cuda">(%a = %t : tensor<?xi32>) {
        hal.return %a : tensor<?xi32>
      },
      #hal.device.match.id<"loc*">(%a = %t : tensor<?xi32>) {
        %sum = arith.addi %a, %a : tensor<?xi32>
        hal.return %sum : tensor<?xi32>
      }
    scf.yield %next : tensor<?xi32>
  }
  return %last : tensor<?xi32>
}
