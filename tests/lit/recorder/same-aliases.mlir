// Aliases are numbered across the module, so a change in one function renames them in the others.
// RUN: bash %S/Inputs/every-step.sh %t %s cse 'func.func(canonicalize)' symbol-dce lower-affine cse

// RUN: passlens steps %s --pipeline cse,cse | FileCheck %s
// CHECK: 1 changed {{.*}} cse
// CHECK-NOT: changed

func.func @loses_its_first_map(%i: index) -> index {
  %dead = affine.apply affine_map<(d) -> (d * 2)>(%i)
  %live = affine.apply affine_map<(d) -> (d * 3)>(%i)
  return %live : index
}

func.func private @unused(%i: index) -> index {
  %0 = affine.apply affine_map<(d) -> (d * 5)>(%i)
  return %0 : index
}

func.func @first_to_use_some(%i: index, %m: memref<4xf32, affine_map<(d) -> (d * 2)>>) -> index {
  %0 = affine.apply affine_map<(d) -> (d * 7)>(%i)
  affine.if affine_set<(d) : (d - 9 >= 0)>(%i) {
    "foreign.op"() {text = "#map1 is only text here \" #map2"} : () -> ()
  }
  return %0 : index
}

func.func @uses_nothing_first(%i: index, %m: memref<4xf32, affine_map<(d) -> (d * 2)>>) -> index {
  %0 = affine.apply affine_map<(d) -> (d * 7)>(%i)
  return %0 : index
}

func.func private @declared(!llvm.struct<(i32)>, tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1,
                            i1, i1, i1, i1, i1, i1, memref<4xf32, affine_map<(d) -> (d * 7)>>>)
