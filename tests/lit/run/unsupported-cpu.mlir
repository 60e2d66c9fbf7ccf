// No CPU has both XOP and AVX-512.
// REQUIRES: x86_64
// RUN: %{status} 2 passlens run %s --input=4xf32 2>&1 | FileCheck %s
// CHECK: the program needs CPU features that this machine lacks: {{.*(xop|avx512f)}}

#target = #hal.executable.target<"llvm-cpu", "shared-object", {cpu = "x86-64",
    cpu_features = "+xop,+avx512f", native_vector_size = 16, target_triple = "x86_64-unknown-linux-gnu"}>
module attributes {hal.device.targets = [#hal.device.target<"local", [#target]> : !hal.device]} {
  func.func @twice(%x: tensor<4xf32>) -> tensor<4xf32> {
    %y = arith.addf %x, %x : tensor<4xf32>
    return %y : tensor<4xf32>
  }
}
