// One program finds different devices, and runs the variant of the one that it finds.
// DEFINE: %{no-vulkan} = env VK_ICD_FILENAMES=%t.none
// DEFINE: %{input} = --input=2xi32=3,4
// RUN: passlens compile %s --device gpu,cpu -o %t.any
// RUN: %{mock-cuda} passlens-run %t.any %{input} | FileCheck %s --check-prefix=CUDA
// RUN: passlens-run %t.any %{input} | FileCheck %s --check-prefixes=RIGHT,VULKAN
// RUN: %{no-vulkan} passlens-run %t.any %{input} | FileCheck %s --check-prefixes=RIGHT,CPU
// RIGHT: result[0]: 2xi32=9 16
// CUDA: device: cuda (Mock card 0), 1 dispatch
// VULKAN-NEXT: device: vulkan (llvmpipe{{.*}}, a software device), 1 dispatch
// CPU-NEXT: device: cpu ({{.*}}), 1 dispatch

// RUN: not passlens run %s --device cuda %{input} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NO-CUDA --implicit-check-not=result --implicit-check-not=device:
// NO-CUDA: error: there is no device for @{{.*}}cuda
// NO-CUDA-NEXT: device 0: cpu
// NO-CUDA-NEXT: device 1: vulkan (llvmpipe{{.*}}, a software device)
// NO-CUDA-NEXT: not available: cuda:

// RUN: not %{no-vulkan} %{mock-cuda} passlens run %s --device vulkan %{input} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NO-VULKAN
// NO-VULKAN: device 2: cuda (Mock card 1)
// NO-VULKAN-NEXT: not available: vulkan: {{.*}}no driver

// A driver is opened only if all earlier choices are missing.
// RUN: passlens compile %s --device cpu,gpu -o %t.cpu
// RUN: env LD_DEBUG=files passlens-run %t.cpu %{input} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LOADED --implicit-check-not=libvulkan --implicit-check-not=libcuda
// LOADED: file=libc.so

func.func @square(%x: tensor<2xi32>) -> tensor<2xi32> {
  %y = arith.muli %x, %x : tensor<2xi32>
  return %y : tensor<2xi32>
}
