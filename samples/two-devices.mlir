// One function on two devices. Only three things here name a device; placement decides the rest.
//
// Run to passlens-stream-insert-transfers and open the Devices panel. Click an op to see why it is
// where it is, or pin it to the other device to see what would move.
//
// Both devices are the CPU, so this runs anywhere.
module attributes {
  // `first` comes first in the alphabet, which makes it the default.
  hal.device.targets = {
    first = #hal.device.alias<"local"> : !hal.device,
    second = #hal.device.alias<"local"> : !hal.device
  }
} {
  func.func @main(%x: tensor<64xf32> {stream.affinity = #hal.device.promise<@first>})
      -> tensor<64xf32> {
    // It follows its operand, and stays on @first.
    %squares = arith.mulf %x, %x : tensor<64xf32>

    // What uses the copy follows it to @second.
    %there = flow.tensor.transfer %squares : tensor<64xf32> to #hal.device.promise<@second>
    %roots = math.sqrt %there : tensor<64xf32>

    // This op is pinned to @first, so %roots has to be copied back for it.
    %sum = arith.addf %roots, %x {stream.affinity = #hal.device.promise<@first>} : tensor<64xf32>
    return %sum : tensor<64xf32>
  }
}
