// A pass of the plugin makes 0.75 a thousandth too large in the devices' kernels.
// DEFINE: %{device} = cpu
// DEFINE: %{bad} = --load-pass-plugin=%{plugin} --pipeline='passlens-pipeline{devices=%{device} to=hal},test-miscompile,passlens-pipeline{from=codegen}'
// DEFINE: %{verify} = passlens verify %s --input=3x4xf32=1 --input=4x4xf32=2

// RUN: rm -rf %t && mkdir -p %t && cd %t
// RUN: %{verify} | FileCheck %s --check-prefix=GOOD
// GOOD: 3 dispatches agree with the reference

// RUN: %{status} 1 %{verify} %{bad} | FileCheck %s -DDEVICE=cpu
// RUN: cp verify-*/input0.npy first.npy
// RUN: passlens run %S/Inputs/identity.mlir --input=@first.npy --expected=3x4xf32=8
// RUN: cp verify-*/expected.npy expected.npy
// RUN: passlens run %S/Inputs/identity.mlir --input=@expected.npy --expected=3x4xf32=48

// A second run leaves the first one's files alone.
// RUN: for folder in verify-*; do echo mine > $folder/input0.npy; done
// RUN: %{status} 1 %{verify} %{bad} --json | FileCheck %s --check-prefix=JSON
// RUN: grep -l mine verify-*/input0.npy | count 1
// JSON: "dispatchesVerified":2
// JSON-SAME: "fault":{"actual":"48.048{{[0-9]*}}"
// JSON-SAME: "element":[0,0],"expected":"48"
// JSON-SAME: "folder":"./verify-{{[^"]*}}-2"
// JSON-SAME: "kind":"mismatch"

// The error is tolerated if asked, and is not passed on: the last dispatch would enlarge it.
// RUN: %{verify} %{bad} --atol=0.05 | FileCheck %s --check-prefix=GOOD

// RUN: %{status} 1 %{verify} %{bad} --save-in=first.npy | FileCheck %s --check-prefix=UNSAVED
// UNSAVED: disagrees with the reference
// UNSAVED: its tensors were not saved: cannot make a folder in 'first.npy'

// REDEFINE: %{device} = vulkan
// RUN: %{verify} --device vulkan | FileCheck %s --check-prefix=GOOD
// RUN: %{status} 1 %{verify} %{bad} | FileCheck %s -DDEVICE=vulkan

// RUN: %{status} 2 %{verify} --pipeline=cse 2>&1 | FileCheck %s --check-prefix=PIPELINE
// PIPELINE: the pipeline lacks that pass

func.func @main(%x: tensor<?x4xf32>, %w: tensor<4x4xf32>) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %scale = arith.constant 0.75 : f32
  %rows = tensor.dim %x, %c0 : tensor<?x4xf32>
  %empty = tensor.empty(%rows) : tensor<?x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x4xf32>) -> tensor<?x4xf32>
  %a = linalg.matmul ins(%x, %w : tensor<?x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<?x4xf32>) -> tensor<?x4xf32>
  // CHECK: miscompiled.mlir:[[#@LINE+7]]:8: dispatch 2, main_dispatch_1{{.*}}, disagrees with the reference
  // CHECK-NEXT: [[#@LINE+6]] | %b = linalg.generic
  // CHECK-NEXT: fused with lines [[#@LINE+10]], [[#@LINE+11]], [[#@LINE+12]]
  // CHECK-NEXT: element [0, 0] of result 0, a 3x4xf32; 12 of 12 elements are at fault
  // CHECK-NEXT: 48.048{{[0-9]*}} on [[DEVICE]] (
  // CHECK-NEXT: 48 on the reference, with a tolerance of 0.000
  // CHECK: saved in ./verify-{{.*}}: input0.npy (3x4xf32), input1.npy (4x4xf32), actual.npy, expected.npy
  %b = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %w : tensor<?x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<?x4xf32>) {
  ^bb0(%left: f32, %right: f32, %sum: f32):
    %product = arith.mulf %left, %right : f32
    %scaled = arith.mulf %product, %scale : f32
    %next = arith.addf %sum, %scaled : f32
    linalg.yield %next : f32
  } -> tensor<?x4xf32>
  %c = linalg.matmul ins(%b, %w : tensor<?x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %c : tensor<?x4xf32>
}
