// Whatever goes wrong in generated code is a message, and exit status 1.
// RUN: passlens compile %s -o %t

// RUN: %{status} 1 passlens-run %t --function=nested --input=3 2>&1 | FileCheck %s --check-prefix=NESTED
// RUN: passlens-run %t --function=nested --input=2
func.func private @small(%i: index) attributes {no_inline} {
  %two = arith.constant 2 : index
  %ok = arith.cmpi slt, %i, %two : index
  // NESTED: error: {{.*}}faults.mlir:[[#@LINE+1]]:3: assertion failed: too \1B[31mlarge
  cf.assert %ok, "too \1B[31mlarge"
  return
}
func.func @nested(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    func.call @small(%i) : (index) -> ()
  }
  return
}

// RUN: %{status} 1 passlens-run %t --function=in_kernel --input=1000000xi1=0 2>&1 | FileCheck %s --check-prefix=KERNEL
// KERNEL: error: {{.*}}faults.mlir:{{.*}}every flag must be set
func.func @in_kernel(%flags: tensor<?xi1>) -> tensor<?xi1> {
  %same = linalg.map ins(%flags : tensor<?xi1>) outs(%flags : tensor<?xi1>) (%flag: i1, %old: i1) {
    cf.assert %flag, "every flag must be set"
    linalg.yield %flag : i1
  }
  return %same : tensor<?xi1>
}

// RUN: %{status} 1 passlens-run %t --function=element --input=4xf32 --input=4 2>&1 | FileCheck %s --check-prefix=BOUNDS
// BOUNDS: error: {{.*}}faults.mlir:{{.*}}outside the tensor
func.func @element(%t: tensor<4xf32>, %i: index) -> f32 {
  %x = tensor.extract %t[%i] : tensor<4xf32>
  return %x : f32
}

// What it printed before is not lost.
// RUN: %{status} 1 passlens run %s --function=wild --input=4xf32 --input=0x100000000000 2>&1 | FileCheck %s --check-prefix=WILD
// WILD: 17592186044416
// WILD-NEXT: the program crashed in @wild: segmentation fault
func.func @wild(%m: memref<4xf32>, %i: index) -> f32 {
  vector.print %i : index
  %x = memref.load %m[%i] : memref<4xf32>
  return %x : f32
}

// RUN: %{status} 1 passlens-run %t --function=bottomless --input=1 2>&1 | FileCheck %s --check-prefix=STACK
// STACK: the program crashed in @bottomless: segmentation fault
func.func @bottomless(%x: f32) -> f32 {
  %y = call @bottomless(%x) : (f32) -> f32
  vector.print %y : f32
  return %y : f32
}

// RUN: %{status} 1 passlens-run %t --function=huge --input=0x100000000000000 2>&1 | FileCheck %s --check-prefix=MEMORY
// RUN: %{status} 1 passlens-run %t --function=huge_memref --input=0x100000000000000 2>&1 | FileCheck %s --check-prefix=MEMORY
// MEMORY: there is not enough memory
func.func @huge(%n: index) -> tensor<?xf32> {
  %t = tensor.empty(%n) : tensor<?xf32>
  return %t : tensor<?xf32>
}
func.func @huge_memref(%n: index) -> memref<?xf32> {
  %m = memref.alloc(%n) : memref<?xf32>
  return %m : memref<?xf32>
}
