// A list of wanted devices becomes globals, and one of them becomes the default.
//
// Step to iree-hal-materialize-target-devices with the Devices panel open. Each entry becomes a
// util.global, a list becomes a #hal.device.select, and the arguments get the default's affinity.
//
//   passlens run samples/materialize-target-devices.mlir --input=4xf32=1,2,3,4

module attributes {
  hal.device.targets = {
    accelerator = [#hal.device.target<"cuda">, #hal.device.target<"local">],
    host = #hal.device.target<"local">
  },
  // Without this the default would be @accelerator, since a dictionary is sorted.
  hal.device.default = "host"
} {
  // x * x + x, with the square computed on the accelerator.
  func.func @square_plus(%x: tensor<4xf32>) -> tensor<4xf32> {
    %there = flow.tensor.transfer %x : tensor<4xf32> to #hal.device.promise<@accelerator>
    %square = arith.mulf %there, %there : tensor<4xf32>
    %back = flow.tensor.transfer %square : tensor<4xf32> to #hal.device.promise<@host>
    %sum = arith.addf %back, %x : tensor<4xf32>
    return %sum : tensor<4xf32>
  }
}
