// RUN: %{status} 1 passlens compile %s --device vulkan -o %t 2>&1 | FileCheck %s
func.func @main(%x: tensor<4xi64>) -> tensor<4xi128> {
  // CHECK: [[@LINE+1]]:8: error: Vulkan has no 'i128'; use at most 64 bits
  %0 = arith.extsi %x : tensor<4xi64> to tensor<4xi128>
  return %0 : tensor<4xi128>
}
