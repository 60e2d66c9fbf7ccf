func.func @scale(%x: i32, %i: index) -> (i32, index) {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %x, %x : i32
  %c = arith.muli %a, %b : i32
  %j = affine.apply affine_map<(d) -> (d * 2)>(%i)
  return %c, %j : i32, index
}

func.func @choose(%flag: i1, %i: index) -> index {
  %r = scf.if %flag -> index {
    %j = affine.apply affine_map<(d) -> (d * 3)>(%i)
    scf.yield %j : index
  } else {
    scf.yield %i : index
  }
  return %r : index
}
