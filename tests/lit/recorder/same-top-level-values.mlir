// Values outside functions shift the numbers of those inside, which did not change themselves.
// RUN: bash %S/Inputs/every-step.sh %t %s cse canonicalize

%source = "foreign.source"() : () -> i32
%dead = arith.addi %source, %source : i32
"foreign.sink"(%source) : (i32) -> ()

func.func @steady(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}
