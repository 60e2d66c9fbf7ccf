// RUN: passlens steps %s --pipeline affine-loop-unroll 2>&1 | grep -F 'as in func.func(affine-loop-unroll)'

// A nested pass is one step, and a pass for functions is nested without being asked.
// RUN: passlens steps %s --pipeline ' builtin.module( func.func(cse, canonicalize{max-iterations=3}), cse, tosa-infer-shapes )' \
// RUN:   | FileCheck %s --check-prefix NESTED
// NESTED:      0 {{.*}} input
// NESTED-NEXT: 1 changed {{.*}} cse on func.func
// NESTED-NEXT: 2 {{.*}} canonicalize on func.func
// NESTED-NEXT: 3 {{.*}} cse#2{{$}}
// NESTED-NEXT: 4 {{.*}} tosa-infer-shapes on func.func

// RUN: passlens steps %s --pipeline 'canonicalize{max-iterations=3}' --json | FileCheck %s --check-prefix JSON
// JSON: "argument": "canonicalize",
// JSON: "description": "Canonicalize operations",
// JSON: "options": "max-iterations=3",

// A registered pipeline is taken apart.
// RUN: passlens record %s --load-pass-plugin %{plugin} --pipeline test-pipeline -o %t.lens
// RUN: passlens steps %t.lens | FileCheck %s --check-prefix REGISTERED
// RUN: mlir-opt %s --load-pass-plugin %{plugin} --pass-pipeline 'builtin.module(test-pipeline)' > %t.plain
// RUN: passlens show %t.lens | diff %t.plain -
// REGISTERED:      1 {{.*}} canonicalize on func.func
// REGISTERED-NEXT: 2 {{.*}} cse on func.func
// REGISTERED-NEXT: 3 {{.*}} symbol-dce
// REGISTERED-NEXT: 4 {{.*}} sccp on func.func

// RUN: passlens-opt %s --load-pass-plugin %{plugin} --pipeline test-pipeline | diff %t.plain -

// RUN: %{status} 2 passlens steps %s --pipeline cse,no-such-pass 2>&1 | grep "there is no pass 'no-such-pass'"
// RUN: %{status} 2 passlens steps %s --pipeline 'func.func(cse' 2>&1 | grep 'parentheses'
// RUN: %{status} 2 passlens steps %s --pipeline 'func.func(cse)cse' 2>&1 | grep 'comma'
// RUN: passlens steps %s --pipeline 'fnuc.func(cse)' | grep "'fnuc.func', which is no known op"
// RUN: %{status} 2 passlens steps %s --pipeline 'cse{speed=9}' 2>&1 | grep 'no such option speed'
// RUN: %{status} 2 passlens steps %s --load-pass-plugin %t.none 2>&1 | grep 'Could not load'

func.func @first(%x: i32) -> i32 {
  %dead = arith.addi %x, %x : i32
  return %x : i32
}

func.func @second(%x: i32) -> i32 {
  %dead = arith.muli %x, %x : i32
  return %x : i32
}
