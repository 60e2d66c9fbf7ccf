// A subtraction cannot be shared among threads, so one thread makes all 200,000 iterations. A card
// gives the answer. Mesa's software device stops early, which must not pass for an answer.
// RUN: passlens run %s --device vulkan --input=200000xf32=1 > %t 2>&1 || true
// RUN: FileCheck %s < %t
// CHECK: {{f32=-(200000|2e\+05)|the Vulkan device left a loop early}}
func.func @main(%x: tensor<?xf32>) -> tensor<f32> {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %rest = linalg.reduce ins(%x : tensor<?xf32>) outs(%zero : tensor<f32>) dimensions = [0]
    (%element: f32, %sum: f32) {
      %less = arith.subf %sum, %element : f32
      linalg.yield %less : f32
    }
  return %rest : tensor<f32>
}
