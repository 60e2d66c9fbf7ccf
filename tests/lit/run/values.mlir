// What goes into a function and what comes out.
// RUN: rm -rf %t && mkdir %t && cd %t && passlens compile %s -o program

// RUN: passlens-run program --function=add --input=2x2xf32=1,2,3,4 --input=2x2xf32=0.5 | FileCheck %s --check-prefix=ADD
// RUN: passlens-run program --function=@add --input="2x2xf32=[1 2][3 4]" --input="2x2xf32=[[0.5, 0.5], [0.5, 0.5]]" | FileCheck %s --check-prefix=ADD
// RUN: passlens run %s --function add --input 2x2xf32=1.5,2.5,3.5,4.5 --input 2x2xf32 | FileCheck %s --check-prefix=ADD
// ADD: result[0]: 2x2xf32=[1.5 2.5][3.5 4.5]
// RUN: passlens-run program --function=add --input=0x2xf32 --input=0x2xf32 | FileCheck %s --check-prefix=EMPTY --match-full-lines
// EMPTY: result[0]: 0x2xf32=
func.func @add(%a: tensor<?x2xf32>, %b: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %sum = arith.addf %a, %b : tensor<?x2xf32>
  return %sum : tensor<?x2xf32>
}

// RUN: passlens run %s --function=same --input=true --input=-3 --input=bf16=0.1 --input=1,-2 --input=[7,8] --input=2xf16=-inf,nan --json \
// RUN:   | FileCheck %s --check-prefix=JSON
// JSON: "kind":"cpu"
// JSON-SAME: "type":"i1","values":[1]
// JSON-SAME: "type":"index","values":[-3]
// JSON-SAME: "type":"bf16","values":[0.1]
// JSON-SAME: "type":"complex<f32>","values":{{\[}}[1.0,-2.0]]
// JSON-SAME: "shape":[2],"type":"2xui8","values":[7,8]
// JSON-SAME: "type":"2xf16","values":["-inf","nan"]
func.func @same(%a: i1, %b: index, %c: bf16, %d: complex<f32>, %e: tensor<2xui8>, %f: tensor<2xf16>)
    -> (i1, index, bf16, complex<f32>, tensor<2xui8>, tensor<2xf16>) {
  return %a, %b, %c, %d, %e, %f : i1, index, bf16, complex<f32>, tensor<2xui8>, tensor<2xf16>
}

// RUN: passlens-run program --function=column --input=2x3xi32=1,2,3,4,5,6 | FileCheck %s --check-prefix=COLUMN
// COLUMN: result[0]: 2xi32=2 5
func.func @column(%m: memref<2x3xi32>) -> memref<2xi32, strided<[3], offset: 1>> {
  %column = memref.subview %m[0, 1] [2, 1] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[3], offset: 1>>
  return %column : memref<2xi32, strided<[3], offset: 1>>
}

// With no results, the memref arguments are the answer.
// RUN: passlens-run program --function=fill --input=3xi8 --input=-1 | FileCheck %s --check-prefix=FILL
// FILL: result[0]: 3xi8=-1 -1 -1
func.func @fill(%m: memref<?xi8>, %value: i8) {
  linalg.fill ins(%value : i8) outs(%m : memref<?xi8>)
  return
}

// Results go through files and come back, and random inputs repeat.
// RUN: passlens-run program --function=add --input=random --input=8x2xf32=0 --output=@x.npy | not grep result
// RUN: passlens-run program --function=add --input=@x.npy --input=8x2xf32=0 --output=@x.bin --expected=@x.npy
// RUN: passlens-run program --function=add --input=8x2xf32=random --input=8x2xf32=0 --expected=8x2xf32=@x.bin --atol=0
// RUN: passlens-run program --function=same --random-inputs --output=@all.npy --output=+all.npy --output=+all.npy \
// RUN:   --output=+all.npy --output=+all.npy --output=+all.npy
// RUN: passlens run %s --function=same --random-inputs --output= --output=- --output= | grep -c result | grep -x 4
// RUN: passlens-run program --function=same --random-inputs > random.txt
// RUN: passlens-run program --function=same '--input=*all.npy' | diff - random.txt

// RUN: %{status} 1 passlens-run program --function=add --input=2x2xf32=1,2,3,4 --input=2x2xf32=0 --expected=2x2xf32=1,2,3.01,5 2>&1 \
// RUN:   | FileCheck %s --check-prefix=DIFFERS
// DIFFERS: result 0 is not as expected: element [1, 0] is 3, but should be 3.01; 2 of 4 elements are wrong
// RUN: passlens run %s --function=add --input=1x2xf32=100 --input=1x2xf32=0 --expected=1x2xf32=101 --rtol=0.02

// RUN: passlens-run program --function=add --random-inputs --benchmark --json | FileCheck %s --check-prefix=TIMED
// TIMED: "dispatchesRun":1,
// TIMED-SAME: "medianSeconds":

// RUN: %{status} 2 passlens-run program --function=add --input=2x3xf32=0 2>&1 | FileCheck %s --check-prefix=SHAPE
// SHAPE: --input=2x3xf32=0: argument 0 of @add is a tensor<?x2xf32>, but this is a 2x3xf32
// RUN: %{status} 2 passlens run %s --function=add --input=2x2xf32=0 2>&1 | FileCheck %s --check-prefix=COUNT-OF
// COUNT-OF: takes 2 input(s), but got 1
// RUN: %{status} 2 passlens-run program 2>&1 | FileCheck %s --check-prefix=CHOOSE
// CHOOSE: choose a function with --function
// CHOOSE-NEXT: @add(tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
// RUN: %{status} 2 passlens-run program --function=lanes 2>&1 | FileCheck %s --check-prefix=OBSTACLE
// OBSTACLE: cannot call @lanes: it takes vector<4xf32>
func.func @lanes(%v: vector<4xf32>) { return }

// No output replaces an input.
// RUN: cp x.npy kept.npy && cp %s module.mlir
// RUN: %{status} 2 passlens-run program --function=add --input=@x.npy --input=@x.npy --output=@./x.npy
// RUN: %{status} 2 passlens run module.mlir --function=add --random-inputs --output=@module.mlir
// RUN: %{status} 2 passlens compile module.mlir -o module.mlir
// RUN: %{status} 2 passlens-opt module.mlir --passlens-pipeline --emit-program=module.mlir
// RUN: cmp x.npy kept.npy && cmp %s module.mlir
