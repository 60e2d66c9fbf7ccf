// RUN: bash %S/Inputs/every-step.sh %t %s 'builtin.module(func.func(cse))' 'any(canonicalize)' \
// RUN:   'inline{default-pipeline=cse max-iterations=2}' convert-scf-to-cf convert-to-llvm

module @outer attributes {foreign.id = distinct[0]<"outer">, foreign.map = affine_map<(d) -> (d + 1)>} {
  module @inner {
    func.func @same_name(%x: i32) -> i32 {
      %a = arith.addi %x, %x {foreign.id = distinct[1]<"dead">} : i32
      return %x : i32
    }
  }
  module {}
  func.func @numbered() attributes {foreign.id = distinct[2]<"shifts">} { return }
  func.func private @same_name(%n: index) -> index {
    %c1 = arith.constant 1 : index
    %r = scf.for %i = %c1 to %n step %c1 iter_args(%sum = %c1) -> index {
      %next = arith.addi %sum, %i : index
      scf.yield %next : index
    }
    return %r : index
  }
  func.func @"with {lines} in it"(%n: index) -> index attributes {foreign.raw = #foreign<{
  first
}>} {
    %r = call @same_name(%n) : (index) -> index
    return %r : index
  }
  func.func @after_those(%x: i32) -> i32 {
    %a = arith.muli %x, %x : i32
    return %x : i32
  }
}
