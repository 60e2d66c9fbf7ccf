// DEFINE: %{pass} =
// DEFINE: %{record} = passlens record %s -o %t.lens --load-pass-plugin %{plugin} \
// DEFINE:   --pipeline 'cse,func.func(%{pass}),canonicalize'
// DEFINE: %{kept} = passlens show %t.lens --step 1 | diff %t.expected -
// RUN: mlir-opt %s --cse > %t.expected

// REDEFINE: %{pass} = test-fail
// RUN: %{status} 1 %{record} 2>&1 | FileCheck %s --check-prefix FAIL
// RUN: %{kept}
// FAIL: step 2 (test-fail) failed in @victim:
// FAIL-NEXT: misbehaving.mlir:[[#LINE:]]:8: error: 'arith.muli' op is refused
// FAIL-NEXT: misbehaving.mlir:[[#LINE-1]]:1: note: in here
// FAIL-NEXT: at line 7 of 'show --step 2'
// RUN: passlens show %t.lens | sed -n 7p | grep arith.muli

// Looking at a failure is no failure.
// RUN: passlens steps %t.lens | FileCheck %s --check-prefix STEPS
// STEPS: 2 failed {{.*}} test-fail on func.func
// STEPS-NEXT: 1 of 3 passes did not run
// RUN: %{status} 2 passlens show %t.lens --step canonicalize 2>&1 | FileCheck %s --check-prefix LATER
// LATER: step canonicalize did not run: the last is step 2 (test-fail, failed)

// REDEFINE: %{pass} = test-fail-silently
// RUN: %{status} 1 %{record} 2>&1 | FileCheck %s --check-prefix SILENT
// SILENT: error: 'test-fail-silently' failed without saying why

// Only what is broken takes the generic form.
// REDEFINE: %{pass} = test-break-verifier
// RUN: %{status} 1 %{record} 2>&1 | FileCheck %s --check-prefix VERIFIER
// RUN: %{kept}
// RUN: passlens show %t.lens | FileCheck %s --check-prefix BROKEN
// VERIFIER: step 2 (test-break-verifier) failed in @victim:
// VERIFIER-NEXT: error: 'arith.muli' op result #0 must be
// BROKEN: func.func @bystander
// BROKEN: "arith.muli"({{.*}} -> none

// REDEFINE: %{pass} = test-crash
// RUN: %{status} 1 %{record} 2>&1 | FileCheck %s --check-prefix CRASH
// RUN: %{kept}
// CRASH: step 2 (test-crash) crashed in @victim:
// CRASH-NEXT: last words
// CRASH: OpToOpPassAdaptor
// CRASH: error: passlens-opt was ended by signal 11 {{.*}} while running 'test-crash'

// REDEFINE: %{pass} = test-exit
// RUN: %{status} 1 %{record} 2>&1 | FileCheck %s --check-prefix EXIT
// EXIT: step 2 (test-exit) crashed

// REDEFINE: %{pass} = test-hang
// RUN: %{status} 1 %{record} --timeout 2 2>&1 | FileCheck %s --check-prefix HANG
// RUN: %{kept}
// HANG: step 2 (test-hang) hung in @victim:
// HANG: error: 'test-hang' did not end within the 2.00 s of --timeout

// What a pass prints stays out of the IR, and cannot drive the terminal.
// REDEFINE: %{pass} = test-chatter
// RUN: %{record} 2>&1 | FileCheck %s --check-prefix CHATTER
// RUN: passlens show %t.lens --step 2 | diff %t.expected -
// CHATTER: step 2 (test-chatter):
// CHATTER-NEXT: to stdout \1B[31m
// CHATTER-NEXT: warning: looks odd

func.func @bystander(%x: i32) -> i32 {
  %dead = arith.addi %x, %x : i32
  %0 = arith.subi %x, %x : i32
  return %0 : i32
}

func.func @victim(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}
