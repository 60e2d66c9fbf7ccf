// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: passlens record %s --pipeline 'symbol-dce,cse,canonicalize,convert-arith-to-llvm' -o run.lens

// Other passes give what a plain run of them gives, and ops keep their history and their places.
// RUN: passlens fork run.lens --step cse --without canonicalize -o without.lens \
// RUN:   | grep 'Pipeline changed after step 2. Recorded steps 0 to 3'
// RUN: mlir-opt %s --symbol-dce --cse --convert-arith-to-llvm > expected.mlir
// RUN: passlens show without.lens | diff expected.mlir -
// RUN: passlens blame without.lens --step last --line $(grep -n llvm.mul expected.mlir | cut -d: -f1) \
// RUN:   | FileCheck %s --check-prefix BLAME
// RUN: passlens compare run.lens without.lens | grep canonicalize

// The passes see the locations of the input, which some copy into the IR.
// RUN: passlens record %S/../gpu/failed-kernel.mlir -o whole.lens
// RUN: passlens fork whole.lens --step cse --without 'cse#2' -o again.lens
// RUN: passlens show again.lens | grep 'failed-kernel.mlir:'

// One run of a pass can be left out.
// RUN: passlens fork %s --pipeline cse,cse,symbol-dce,cse --step 1 --without 'cse#3' -o third.lens
// RUN: passlens steps third.lens | tail -1 | grep symbol-dce
// RUN: passlens steps third.lens | grep 'cse#2'

// An edit is a step of its own, and then the remaining passes run.
// RUN: env VISUAL= EDITOR='sed -i s/arith.addi/arith.subi/' \
// RUN:   passlens fork run.lens --step 1 --edit -o edited.lens
// RUN: passlens steps edited.lens | FileCheck %s --check-prefix STEPS
// STEPS: 1 {{.*}} symbol-dce
// STEPS-NEXT: 2 changed {{.*}} edit
// STEPS-NEXT: 3 {{.*}} cse
// STEPS-NEXT: 4 changed {{.*}} canonicalize
// STEPS-NEXT: 5 changed {{.*}} convert-arith-to-llvm
// RUN: passlens show edited.lens --step edit | grep arith.subi
// RUN: passlens blame edited.lens --step last --line $(passlens show edited.lens | grep -n llvm.mul | cut -d: -f1) \
// RUN:   | FileCheck %s --check-prefix BLAME

// The editor is spared large constants, and they come back.
// RUN: python3 -c "print('func.func @w() -> tensor<900xi32> { %%w = arith.constant dense<', \
// RUN:   list(range(900)), '> : tensor<900xi32> return %%w : tensor<900xi32> }')" > large.mlir
// RUN: env VISUAL= EDITOR='sed -i -e s/@w/@v/ -e wseen' \
// RUN:   passlens fork large.mlir --pipeline cse --step 0 --edit -o large.lens
// RUN: grep '"... 7204 bytes' seen
// RUN: mlir-opt large.mlir | sed s/@w/@v/ > expected.mlir
// RUN: passlens show large.lens | diff expected.mlir -

// An edit that does not parse is kept, with its error.
// RUN: env VISUAL= EDITOR='sed -i s/arith.muli/arith.mul/' \
// RUN:   %{status} 1 passlens fork run.lens --step 1 --edit -o broken.lens 2>&1 < /dev/null \
// RUN:   | grep "custom op 'arith.mul' is unknown"
// RUN: passlens show broken.lens | grep 'arith.mul '
// RUN: env VISUAL= EDITOR=true %{status} 2 passlens fork run.lens --step 1 --edit -o x.lens 2>&1 \
// RUN:   | grep 'was not changed'

// A fork at a failed step runs its pass again.
// RUN: %{status} 1 passlens record %s --load-pass-plugin %{plugin} -o failed.lens \
// RUN:   --pipeline 'cse,test-trip{op=arith.addi how=crash},canonicalize'
// RUN: sed s/arith.addi/arith.subi/ %s > mended.mlir
// RUN: passlens fork failed.lens --load-pass-plugin %{plugin} --step last --ir mended.mlir \
// RUN:   -o mended.lens | grep 'IR edited at step 1. Recorded steps 0 to 4'

// A trace loads no plugin, and its passes write no file.
// RUN: %{status} 2 passlens fork failed.lens --step 1 --ir mended.mlir -o x.lens 2>&1 \
// RUN:   | grep "there is no pass 'test-trip'"
// RUN: passlens record %s --pipeline 'cse,snapshot-op-locations{filename=written}' -o writes.lens
// RUN: rm written
// RUN: %{status} 1 passlens fork writes.lens --step 0 --without cse -o x.lens
// RUN: not test -e written
// RUN: passlens fork writes.lens --step 0 --then 'snapshot-op-locations{filename=written}' -o x.lens
// RUN: test -e written

// RUN: mlir-opt %s --cse --canonicalize --mlir-print-ir-after-all -o /dev/null 2> run.log
// RUN: passlens fork run.log --step cse --then convert-arith-to-llvm -o log.lens \
// RUN:   | grep 'Recorded steps 0 to 2'
// RUN: passlens show log.lens | grep llvm.mul

// RUN: %{status} 2 passlens fork run.lens --step 1 --without cse -o run.lens

func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %0 = arith.addi %x, %zero : i32
  // BLAME: fork.mlir:[[#@LINE+1]]
  %1 = arith.muli %0, %x : i32
  return %1 : i32
}
