// The ways to a compiled program, and the files that are refused.
// RUN: rm -rf %t && mkdir %t && cd %t

// RUN: passlens run %s --input=3 | FileCheck %s
// RUN: passlens run - --input=3 --device a=cpu --device b=cpu --threads=3 < %s | FileCheck %s
// RUN: passlens-opt %s --emit-bytecode -o module.mlirbc && passlens run module.mlirbc --input=3 | FileCheck %s
// RUN: (printf '\357\273\277'; sed 's/$/\r/' %s) > saved.mlir && passlens run saved.mlir --input=3 | FileCheck %s
// RUN: passlens run %s --input=3 --pipeline='builtin.module(convert-to-llvm)' | FileCheck %s
// CHECK: result[0]: f32=9

// The last snapshot's text is enough.
// RUN: passlens-opt %s --passlens-pipeline -o last.mlir
// RUN: passlens-opt last.mlir --emit-program=program && passlens-run program --input=3 | FileCheck %s

// A function may have the name of one of the C library's.
func.func @exp(%x: f32) -> f32 {
  %y = arith.mulf %x, %x : f32
  return %y : f32
}

// RUN: %{status} 1 passlens run %s --pipeline='builtin.module(cse)' 2>&1 | FileCheck %s --check-prefix=UNLOWERED
// UNLOWERED: cannot generate code for 'func.func', which the pipeline did not lower
// RUN: %{status} 2 passlens run %s --pipeline='builtin.module(no-such-pass)' 2>&1 | FileCheck %s --check-prefix=NO-PASS
// NO-PASS: there is no pass 'no-such-pass'
// RUN: %{status} 2 passlens run missing.mlir 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: cannot read 'missing.mlir'

// RUN: %{status} 2 passlens-run %s 2>&1 | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: is not a compiled program; make one with 'passlens compile
// RUN: sed 's/\\22abi\\22:1/\\22abi\\22:9/' last.mlir | passlens-opt --emit-program=future
// RUN: %{status} 2 passlens-run future --input=3 2>&1 | FileCheck %s --check-prefix=FUTURE
// FUTURE: compiled for version 9 of the runtime
// RUN: head -c 2000 program > cut && not passlens-run cut --input=3 2>&1 | FileCheck %s --check-prefix=CUT
// CUT: error: {{.*}}cut
