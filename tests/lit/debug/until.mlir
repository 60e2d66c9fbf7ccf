// DEFINE: %{passes} = --load-pass-plugin %{plugin} --pipeline \
// DEFINE:   'cse,lower-affine,func.func(test-chatter),convert-scf-to-cf,cse,func.func(test-crash)'
// DEFINE: %{until} = passlens until %s %{passes}

// No pass runs after the stop, and the trace holds those that did.
// RUN: %{until} --op-appears scf.for -o %t.lens | FileCheck %s --check-prefix APPEARS
// APPEARS: Stopped at step 2 (lower-affine): scf.for appears.
// APPEARS-NEXT: line {{[0-9]+}} of step 2: scf.for
// RUN: passlens steps %t.lens | grep '4 of 6 passes did not run'

// RUN: %{status} 1 passlens until %s --pipeline cse --op-appears return --after 0 2>&1 | grep 'there already'

// The name in a string is no op, but it is text.
// RUN: %{until} --op-vanishes scf --json | FileCheck %s --check-prefix JSON
// JSON: "argument": "convert-scf-to-cf"
// JSON: "kind": "op-vanishes"
// JSON: "evidence": {
// JSON-NEXT: "line":
// JSON-NEXT: "step": 3
// JSON: "met": true
// JSON: "step": 4
// RUN: %{until} --appears 'scf\.for' | grep 'step 0 (input)'
// RUN: %{until} --vanishes 'affine\.' | grep 'step 2 (lower-affine)'
// RUN: %{until} --op-appears 'cf.c*' | grep 'step 4 '
// RUN: %{until} --op-appears func.return | grep 'step 0 '

// RUN: %{until} --pass 'cse#2' | grep 'step 5 (cse)'
// RUN: %{until} --pass CSE --after 1 | grep 'step 5 (cse)'
// RUN: %{until} --changes @victim | grep 'step 1 (cse): @victim changes'
// RUN: %{until} --changes loop --pass convert-scf-to-cf | grep 'step 2 .*@loop changes'
// RUN: %{until} --any-diagnostic | grep 'warning: looks odd'

// A failure stops it too, but meets no condition.
// RUN: %{status} 1 %{until} --diagnostic '^remark' | FileCheck %s --check-prefix CRASH
// CRASH: Stopped at step 6 (test-crash): it crashed.
// CRASH: crashed in @victim

// A log and a trace give the same steps.
// RUN: mlir-opt %s --cse --lower-affine --convert-scf-to-cf --mlir-print-ir-before-all \
// RUN:   --mlir-print-ir-after-all -o /dev/null 2> %t.log
// RUN: passlens until %t.log --op-appears scf.for | grep 'step 2 (lower-affine)'
// RUN: passlens until %t.log --changes loop --after lower-affine | grep 'step 3 '
// RUN: passlens until %t.log --vanishes 'affine\.' | grep 'step 2 '
// RUN: passlens until %t.lens --op-vanishes affine | grep 'step 2 (lower-affine)'
// RUN: passlens until --op-appears cf -- mlir-opt %s --lower-affine --convert-scf-to-cf \
// RUN:   -o /dev/null | grep 'step 2 '

// RUN: %{status} 1 passlens until %t.log --op-vanishes func.func --changes nobody --pass inline \
// RUN:   | FileCheck %s --check-prefix MISS
// MISS: Came to the end, at step 3 (convert-scf-to-cf), without stopping.
// MISS-NEXT: No step runs 'inline'.
// MISS-NEXT: 'func.func' is still there.
// MISS-NEXT: has a symbol 'nobody'.

// RUN: %{status} 2 %{until} --pass csee 2>&1 | grep "the pipeline has no pass 'csee'"
// RUN: %{status} 2 %{until} --appears '(' 2>&1 | grep 'not a regular expression'
// RUN: %{status} 2 %{until} 2>&1 | grep 'say when to stop'

func.func @loop(%m: memref<4xf32>, %x: f32) attributes {note = "not scf.for yet"} {
  affine.for %i = 0 to 4 {
    affine.store %x, %m[%i] : memref<4xf32>
  }
  return
}

func.func @victim(%x: i32) -> i32 {
  %dead = arith.addi %x, %x : i32
  return %x : i32
}
