// The mock CUDA driver moves data but computes nothing, so here it only holds a tensor.
// RUN: %{mock-cuda} passlens run %s --input=4xf32=1,2,3,4 | FileCheck %s
// CHECK: result[0]: 4xf32=3 10 21 36
// CHECK-DAG: device: cpu ({{.*}}) as @host, 1 dispatch
// CHECK-DAG: device: vulkan (llvmpipe{{.*}}, a software device) as @{{(again, @gpu|gpu, @again)}}, 2 dispatches
// CHECK-DAG: device: cuda (Mock card 1) as @card, 0 dispatches

// RUN: %{mock-cuda} passlens run %s --input=4xf32=1,2,3,4 --device gpu=cpu --device card=cpu \
// RUN:   | FileCheck %s --check-prefix=RETARGETED
// RETARGETED: result[0]: 4xf32=3 10 21 36
// RETARGETED-NEXT: device: cpu ({{.*}}), 3 dispatches

module attributes {
  hal.device.targets = {
    host = #hal.device.target<"local">,
    gpu = [#hal.device.target<"vulkan", {ordinal = 7 : index}>, #hal.device.target<"vulkan">,
           #hal.device.target<"local">],
    again = #hal.device.fallback<@gpu>,
    card = #hal.device.target<"cuda", {ordinal = 1 : index}>
  },
  hal.device.default = "host"
} {
  func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
    %there = flow.tensor.transfer %x : tensor<4xf32> to #hal.device.promise<@gpu>
    %square = arith.mulf %there, %there : tensor<4xf32>
    %parked = flow.tensor.transfer %square : tensor<4xf32> to #hal.device.promise<@card>
    %held = util.optimization_barrier %parked : tensor<4xf32>
    %twice = arith.addf %held, %held {stream.affinity = #hal.device.promise<@again>} : tensor<4xf32>
    %back = flow.tensor.transfer %twice : tensor<4xf32> to #hal.device.promise<@host>
    %sum = arith.addf %back, %x : tensor<4xf32>
    return %sum : tensor<4xf32>
  }
}
