// Functions with and without aliases, a declaration, a resource, and symbols that need quotes.
#transpose = affine_map<(i, j) -> (j, i)>
#identity = affine_map<(i, j) -> (i, j)>

memref.global "private" constant @table : memref<2xi32> = dense_resource<weights>
func.func private @declared(i32) -> i32

func.func private @unused(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  return %same : i32
}

func.func private @helper$0(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %sum = arith.addi %a, %b {note = "} ^bb1: #map {"} : i32
  return %sum : i32
}

func.func @"flip (a, b)"(%in: memref<4x8xf32>, %out: memref<8x4xf32>) {
  linalg.generic {indexing_maps = [#transpose, #identity], iterator_types = ["parallel", "parallel"]}
      ins(%in : memref<4x8xf32>) outs(%out : memref<8x4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %one = arith.constant 1.0 : f32
    %same = arith.mulf %x, %one : f32
    linalg.yield %same : f32
  }
  return
}

func.func @main(%x: i32, %m: memref<64xi32>) -> i32 {
  %table = memref.get_global @table : memref<2xi32>
  affine.for %i = 0 to 2 {
    %j = affine.apply affine_map<(d) -> (d * 3 + 1)>(%i)
    %k = affine.apply affine_map<(d) -> (d * 3 + 1)>(%i)
    %v = memref.load %table[%i] : memref<2xi32>
    memref.store %v, %m[%j] : memref<64xi32>
    memref.store %x, %m[%k] : memref<64xi32>
  }
  %y = call @helper$0(%x) : (i32) -> i32
  %z = call @declared(%y) : (i32) -> i32
  return %z : i32
}

{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000100000002000000"
    }
  }
#-}
