// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: passlens record %s --pipeline 'func.func(canonicalize),cse,convert-func-to-llvm' -o run.lens

// RUN: passlens rewrites run.lens --step 1 --diff 2>&1 | FileCheck %s --implicit-check-not note:
// CHECK:      AddIAddConstant on arith.addi in @twice, line 6
// CHECK:      + {{.*}} arith.constant 3
// CHECK:      (outside patterns) on func.func in @folded
// CHECK-NEXT: 1 arith.muli removed

// RUN: passlens rewrites run.lens --step 1 --rewrite 1 --json | FileCheck %s --check-prefix ONE
// ONE:     "index": 1,
// ONE-NOT: "index"

// RUN: passlens rewrites run.lens --step cse | grep 'rewrote nothing'

// In the middle of a conversion the IR does not verify.
// RUN: passlens rewrites run.lens --step last --diff | FileCheck %s --check-prefix CONVERSION
// CONVERSION: FuncOpConversion on func.func in @twice
// CONVERSION: + "llvm.func"
// CONVERSION: ReturnOpLowering on func.return in @twice

// RUN: %{status} 2 passlens rewrites run.lens --step 0 2>&1 | grep 'choose a pass'
// RUN: %{status} 2 passlens rewrites run.lens --step 1 --rewrite 99 2>&1 | grep 'there is no rewrite'

// A log does too, except for the pass whose input it lacks.
// RUN: passlens-opt %s --cse --canonicalize --mlir-print-ir-after-all -o /dev/null 2> run.log
// RUN: passlens rewrites run.log --step canonicalize | grep AddIAddConstant
// RUN: %{status} 2 passlens rewrites run.log --step cse 2>&1 | grep 'does not show the IR before'

// A stored pass runs, but cannot write files.
// RUN: passlens record %s --pipeline 'snapshot-op-locations{filename=written}' -o writes.lens && rm written
// RUN: passlens rewrites writes.lens --step 1 2>&1 | grep 'did not get to its end.*not permitted'
// RUN: test ! -e written

// A plugin is loaded only if it is named again, and a pass that crashes is survived.
// RUN: sed 's/@folded(/@victim(/' %s > victim.mlir
// RUN: %{status} 1 passlens record victim.mlir --load-pass-plugin %{plugin} --pipeline 'func.func(test-crash)' -o crash.lens
// RUN: %{status} 2 passlens rewrites crash.lens --step 1 2>&1 | grep 'needs --load-pass-plugin'
// RUN: passlens rewrites crash.lens --step 1 --load-pass-plugin %{plugin} 2>&1 | grep 'did not get to its end'

func.func @twice(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %a = arith.addi %x, %one : i32
  %b = arith.addi %a, %two : i32
  return %b : i32
}

func.func @folded(%x: i32) -> i32 {
  %unused = arith.muli %x, %x : i32
  return %x : i32
}
