// The passes of the host phase, each on what the one before it leaves.
// RUN: passlens-opt %s --passlens-pipeline=to=codegen -o %t.0
// RUN: passlens-opt %t.0 --passlens-lower-globals | tee %t.1 | FileCheck %s --check-prefix=GLOBALS --implicit-check-not=util.global
// RUN: passlens-opt %t.1 --passlens-outline-host-loops | tee %t.2 | FileCheck %s --check-prefix=LOOPS
// RUN: passlens-opt %t.2 --passlens-expand-host-ops | tee %t.3 | FileCheck %s --check-prefix=EXPANDED --implicit-check-not=linalg.fill
// RUN: passlens-opt %t.3 --convert-scf-to-cf --iree-hal-outline-device-switches --passlens-lower-hal | tee %t.4 | FileCheck %s --check-prefix=HAL
// RUN: passlens-opt %t.4 --passlens-define-entry-points | tee %t.5 | FileCheck %s --check-prefix=ENTRY
// RUN: passlens-opt %t.5 --passlens-link-kernels | FileCheck %s --check-prefix=LINKED --implicit-check-not='hal.executable '

// GLOBALS: llvm.mlir.global internal @calls(
// GLOBALS: func.func private @initialize() attributes {abi.initializer}
// GLOBALS-NEXT: arith.constant 7 : i32
util.global private mutable @calls = 7 : i32

// LOOPS: func.func private @sin_loop(
// LOOPS-NEXT: linalg.fill
// LOOPS: call @sin_loop(

// EXPANDED: func.func private @sin_loop(
// EXPANDED: scf.for
// EXPANDED-NEXT: memref.store

// HAL: call @hal.buffer.allocate(
// HAL: func.func private @hal.buffer.allocate.runtime(!hal.device, index) -> !hal.buffer attributes {rt.direct_custom_call = "passlensBufferAllocate"}

// ENTRY: func.func private @user.sin(
// ENTRY: func.func @passlensEntry(%{{.*}}: !llvm.ptr) -> !hal.buffer attributes {rt.entrypoint}
// ENTRY: @passlensManifest({{.*}}tensor<4xf32>\22,\22memref<?xi32>{{.*}}\22name\22:\22sin\22

// LINKED: llvm.func internal @[[KERNEL:[^(]*]](
// LINKED: kernel = @[[KERNEL]],
func.func @sin(%x: tensor<4xf32>, %m: memref<?xi32>) -> tensor<4xf32> {
  %calls = util.global.load @calls : i32
  linalg.fill ins(%calls : i32) outs(%m : memref<?xi32>)
  %more = arith.addi %calls, %calls : i32
  util.global.store %more, @calls : i32
  %y = arith.addf %x, %x : tensor<4xf32>
  return %y : tensor<4xf32>
}
