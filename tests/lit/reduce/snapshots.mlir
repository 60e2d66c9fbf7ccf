// DEFINE: %{right} = --input=4x8xf32=2 --expected=4xf32=12
// DEFINE: %{plugged} = --load-pass-plugin=%{plugin}

// One step in the middle of each phase of the built-in pipeline, and both ends.
// RUN: passlens record %s -o %t.lens
// RUN: for step in 0 cse passlens-hal-resolve-targets passlens-flow-outline-dispatches \
// RUN:     passlens-stream-count-references passlens-hal-convert-stream passlens-cpu-tile-loops \
// RUN:     convert-func-to-llvm last; do \
// RUN:   passlens run %t.lens --step $step %{right} || exit 1; done
// RUN: passlens run %s --step passlens-stream-place-ops --no-optimize %{right} 2>&1 | FileCheck %s --check-prefix=RESUMED
// RESUMED: is lowered by the built-in pipeline from passlens-stream-insert-transfers on, without optimizing
// RUN: passlens run %t.lens %{right}

// A step does not feel the passes after it.
// DEFINE: %{wrong} = %{plugged} --pipeline 'linalg-generalize-named-ops,canonicalize,test-miscompile,linalg-fuse-elementwise-ops,cse'
// RUN: passlens run %s %{wrong} --step 2 %{right}
// RUN: %{status} 1 passlens run %s %{wrong} --step 3 %{right}
// RUN: %{status} 1 passlens bisect %s %{wrong} --input=4x8xf32=2 | FileCheck %s --check-prefix=FOUND
// FOUND:      reference  step 0 (input)
// FOUND-NEXT: same       step 1 (linalg-generalize-named-ops)
// FOUND:      differs    step 3 (test-miscompile): in result 0, element [0] is 12.01
// FOUND:      Step 3 (test-miscompile) is the first to change the result.
// RUN: passlens bisect %s %{wrong} --rtol 0.01 | grep 'has the same result as step 0'
// RUN: %{status} 1 passlens bisect %s %{wrong} --input=4x8xf32=2 --expected=4xf32=5 2>&1 | grep 'step 0, the first that can be run, is wrong already'
// RUN: %{status} 2 passlens bisect %s %{wrong} --input=3xi8=2

// A log of After dumps lacks the input. A function without effects tells nothing.
// RUN: passlens-opt %s %{plugged} --pass-pipeline='builtin.module(linalg-generalize-named-ops,test-miscompile)' \
// RUN:   --mlir-print-ir-after-all -o /dev/null 2> %t.log
// RUN: %{status} 1 passlens bisect %t.log | grep 'Step 2 (test-miscompile) is the first'
// RUN: echo 'func.func @main() { return }' | %{status} 1 passlens bisect - --pipeline cse 2>&1 | grep 'nothing to compare'

// Among the built-in passes, lowering resumes after those that have run.
// RUN: %{status} 1 passlens bisect %s %{plugged} --json \
// RUN:   --pipeline 'passlens-pipeline{to=hal},test-miscompile,passlens-pipeline{from=codegen}' | FileCheck %s --check-prefix=JSON
// JSON:      "firstChange": {
// JSON-NEXT:   "argument": "test-miscompile"
// JSON-NOT:  skipped

// Once the function takes descriptors, it cannot be called with a tensor.
// RUN: passlens bisect %s --pipeline 'one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,convert-scf-to-cf,convert-to-llvm' \
// RUN:   --input=4x8xf32=2 | FileCheck %s --check-prefix=SKIPPED
// SKIPPED: same       step 2 (convert-linalg-to-loops)
// SKIPPED: skipped    step 4 (convert-to-llvm)
// SKIPPED: The later steps were skipped

// RUN: %{status} 1 passlens run %s %{plugged} --pipeline 'test-trip{op=arith.mulf how=fail}' --step 1 2>&1 | grep 'so it has no IR to run'
// RUN: %{status} 2 passlens run %s --no-optimize 2>&1 | grep 'add --step'

func.func @main(%x: tensor<4x8xf32>) -> tensor<4xf32> {
  %scale = arith.constant 0.75 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %sums = linalg.reduce ins(%x : tensor<4x8xf32>) outs(%start : tensor<4xf32>) dimensions = [1]
    (%element: f32, %sum: f32) {
      %scaled = arith.mulf %element, %scale : f32
      %next = arith.addf %sum, %scaled : f32
      linalg.yield %next : f32
    }
  return %sums : tensor<4xf32>
}
