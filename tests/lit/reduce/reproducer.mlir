// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{plugged} = --load-pass-plugin=%{plugin}
// DEFINE: %{crashing} = %{plugged} --pipeline 'cse,func.func(test-trip{op=math.sqrt how=crash}),canonicalize'

// RUN: passlens export %s %{crashing} --format repro -o crash.mlir | FileCheck %s --check-prefix=CRASH
// CRASH:      Wrote the reproducer of step 2 (test-trip) to 'crash.mlir'.
// CRASH-NEXT: It reproduces: 'test-trip' crashed
// RUN: FileCheck %s --check-prefix=FILE < crash.mlir
// FILE:      math.sqrt
// FILE-NOT:  math.sqrt
// FILE:      dialect_resources: {
// FILE:      external_resources: {
// FILE-NEXT:   mlir_reproducer: {
// FILE-NEXT:     pipeline: "builtin.module(func.func(test-trip{op=math.sqrt how=crash}))",
// FILE-NEXT:     disable_threading: false,
// FILE-NEXT:     verify_each: true
// RUN: env LLVM_DISABLE_SYMBOLIZATION=1 not --crash mlir-opt %{plugged} crash.mlir --run-reproducer

// An upstream pass with options that finds its own nesting, and stock mlir-opt.
// RUN: passlens export %s --pipeline 'cse,affine-loop-tile{tile-size=4}' --format repro --step 2 -o - > tile.mlir 2> said
// RUN: grep "It reproduces: 'affine-loop-tile' runs without a failure, as it did in the run" said
// RUN: mlir-opt tile.mlir --run-reproducer | grep 'step 4'

// The reproducer of a reproducer has only the new pipeline.
// RUN: passlens export crash.mlir --pipeline cse --format repro --step 1 -o again.mlir
// RUN: grep pipeline: again.mlir | count 1
// RUN: mlir-opt again.mlir --run-reproducer

// A trace names its plugin's pass, and never loads the plugin.
// RUN: %{status} 1 passlens record %s %{crashing} -o crash.lens
// RUN: passlens export crash.lens --format repro -o stored.mlir | grep "It cannot be confirmed: there is no pass 'test-trip'"
// RUN: diff crash.mlir stored.mlir
// RUN: passlens export crash.lens %{plugged} --format repro -o stored.mlir | grep 'It reproduces'
// RUN: %{status} 2 passlens reduce crash.lens -o small.mlir 2>&1 | grep 'give --load-pass-plugin'

// A trace and a reproducer are reduced to a reproducer.
// RUN: for input in crash.lens crash.mlir; do passlens reduce $input %{plugged} -o small.mlir \
// RUN:   && FileCheck %s --check-prefix=SMALL < small.mlir || exit 1; done
// SMALL:      func.func @victim(%arg0: f32) {
// SMALL-NEXT:   math.sqrt
// SMALL-NEXT:   return
// SMALL-NOT:  dialect_resources
// SMALL:      pipeline: "builtin.module(func.func(test-trip{op=math.sqrt how=crash}))"

// A log whose pass does not fail here.
// RUN: printf '// -----// IR Dump Before CSE (cse) //----- //\nmodule {\n}\n\n// -----// IR Dump After CSE Failed (cse) //----- //\nmodule {\n}\n' > other.log
// RUN: %{status} 1 passlens export other.log --format repro -o log.mlir | grep "It does not reproduce: on the printed IR, 'cse' runs without a failure"
// RUN: grep 'builtin.module(cse)' log.mlir

// Stored passes write no file.
// RUN: passlens record %s --pipeline 'snapshot-op-locations{filename=written}' -o writing.lens && rm written
// RUN: %{status} 1 passlens export writing.lens --format repro --step 1 -o writing.mlir
// RUN: passlens reduce writing.mlir -o small.mlir
// RUN: passlens bisect writing.lens --function victim
// RUN: test ! -e written
// RUN: %{status} 1 passlens reduce writing.mlir --run-reproducer -o small.mlir 2>&1 | grep 'no pass fails'
// RUN: test -e written

// RUN: %{status} 2 passlens export %s --pipeline cse --format repro -o none.mlir 2>&1 | grep 'choose one with --step'
// RUN: %{status} 2 passlens export %s --pipeline cse --format repro --step 0 -o none.mlir 2>&1 | grep 'step 0 is the input'
// RUN: %{status} 1 passlens reduce %s --pipeline cse -o none.mlir 2>&1 | grep 'nothing to reduce'
// RUN: %{status} 2 passlens reduce %s --pipeline no-such-pass -o none.mlir 2>&1 | grep "there is no pass 'no-such-pass'"
// RUN: echo 'func.func @f() { return %%x : i32 }' > bad.mlir
// RUN: %{status} 2 passlens reduce bad.mlir --pipeline cse -o none.mlir 2>&1 | grep 'bad.mlir:1:25: use of undeclared'
// RUN: test ! -e none.mlir
// RUN: %{status} 2 passlens reduce crash.mlir %{plugged} -o ./crash.mlir
// RUN: diff crash.mlir stored.mlir

func.func @victim(%x: f32, %out: memref<16xf32>) -> tensor<4xi8> {
  %0 = math.sqrt %x : f32
  %1 = math.sqrt %x : f32
  %2 = arith.addf %0, %1 : f32
  affine.for %i = 0 to 16 {
    affine.store %2, %out[%i] : memref<16xf32>
  }
  %table = arith.constant dense_resource<weights> : tensor<4xi8>
  return %table : tensor<4xi8>
}

{-#
  dialect_resources: { builtin: { weights: "0x0100000001020304" } }
#-}
