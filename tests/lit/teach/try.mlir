// DEFINE: %{try} = passlens try %s --pipeline cse --load-pass-plugin %{plugin}

// All passes, with those that end alike together. None leaves a file behind.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: env TMPDIR=%t passlens try %s --pipeline cse --timeout 120 | FileCheck %s --check-prefix=ALL
// RUN: ls -A %t | count 0
// ALL: changed   convert-math-to-libm
// ALL: changed   inline {{.*}} 1 math.erf removed
// ALL-NEXT: changed   symbol-dce {{ *}}the same
// ALL: failed    snapshot-op-locations
// ALL: {{[0-9]+}} of {{[0-9][0-9][0-9]}} passes would change step 0 (input).

// RUN: %{try} --pass cse --pass convert-scf-to-cf | FileCheck %s --check-prefix=NAMED
// NAMED: changed   cse
// NAMED-NEXT: {{.*}}1 arith.addi{{.*}} removed
// NAMED: unchanged convert-scf-to-cf
// NAMED: 1 of 2 passes would change step 0 (input).
// RUN: %{try} --pass cse --step cse | grep '^0 of 1 passes would change step 1 (cse)'

// A pass is nested on wherever its ops are: here and in the inner module.
// RUN: %{try} --pass llvm-request-c-wrappers --json | FileCheck %s --check-prefix=NESTED
// NESTED: "pipeline": "builtin.module(func.func(llvm-request-c-wrappers)),func.func(llvm-request-c-wrappers)"

// A pass that misbehaves costs only its own result. A leak check cannot run in a confined process.
// RUN: env LSAN_OPTIONS=detect_leaks=0 \
// RUN:   %{try} --timeout 120 --pass test-crash --pass test-exit --pass test-fail --pass test-chatter \
// RUN:   --pass test-break-verifier --pass cse | FileCheck %s --check-prefix=BAD --implicit-check-not=stdout
// BAD: changed   cse
// BAD: failed    test-break-verifier {{ *}}its result does not verify
// BAD-NEXT: failed    test-fail {{.*}} is refused
// BAD-NEXT: crashed   test-crash {{.*}} signal 11
// BAD-NEXT: crashed   test-exit {{.*}} exited with status 0
// BAD-NEXT: unchanged test-chatter
// RUN: %{try} --timeout 0.2 --pass test-hang | grep 'hung .* did not end within 0.2 s'

// None of our own passes crashes on IR that is not meant for it.
// RUN: passlens passes | awk '/^(passlens|iree|xla)-/ && !/^passlens-pipeline/ { print "--pass", $1 }' > %t.ours
// RUN: xargs -a %t.ours passlens try %{root}/samples/default.mlir --timeout 120 --step passlens-stream-convert-tensors \
// RUN:   | FileCheck %s --check-prefix=OURS --implicit-check-not=crashed
// RUN: xargs -a %t.ours passlens try %s --timeout 120 | FileCheck %s --check-prefix=OURS --implicit-check-not=crashed
// OURS: passes would change

// RUN: %{status} 2 %{try} --pass nonesuch 2>&1 | grep "no single pass 'nonesuch'"
// RUN: printf '// -----// IR Dump After X (x) //----- //\nmodule {\n  alien.op ? \n}\n' > %t.log
// RUN: %{status} 2 passlens try %t.log --step last 2>&1 | grep 'cannot read this IR: line 2'

// The plugin's passes act on what is called @victim, and on the first op in it.
module @victim {
  %one = arith.constant 1 : i32
  func.func @twice(%x: i32) -> (i32, i32) {
    %a = arith.addi %x, %x : i32
    %b = arith.addi %x, %x : i32
    return %a, %b : i32, i32
  }
  func.func private @unused(%x: f32) -> f32 {
    %y = math.erf %x : f32
    return %y : f32
  }
  module @inner {
    func.func @kernel(%x: tensor<4xf32>) -> tensor<4xf32> {
      return %x : tensor<4xf32>
    }
  }
}
