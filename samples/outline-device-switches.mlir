// A switch on the device becomes a chain of branches, with a function for each case.
//
// Step to iree-hal-outline-device-switches and open the Graph panel on @scale. The pipeline makes
// such a switch for every kernel; this one is written by hand, to have three cases.
//
//   passlens run samples/outline-device-switches.mlir --input=f32=1.5

module attributes {hal.device.targets = {device = #hal.device.target<"local">}} {
  // Multiplies by 100 on a GPU, by 2 on the CPU, and leaves the number alone anywhere else.
  func.func @scale(%x: f32) -> f32 {
    %first = arith.constant 0 : index
    %device = hal.device.get %first : !hal.device
    %scaled = hal.device.switch(%device : !hal.device) -> f32
      #hal.match.any<[#hal.device.match.id<"vulkan*">, #hal.device.match.id<"cuda">]>(%v = %x : f32) {
        %hundred = arith.constant 100.0 : f32
        %product = arith.mulf %v, %hundred : f32
        hal.return %product : f32
      },
      #hal.device.match.id<"local*">(%v = %x : f32) {
        %sum = arith.addf %v, %v : f32
        hal.return %sum : f32
      },
      #hal.match.always(%v = %x : f32) {
        hal.return %v : f32
      }
    return %scaled : f32
  }
}
