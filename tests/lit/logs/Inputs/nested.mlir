// Inner modules, with and without names, that reuse a symbol.
module @outer {
  module {
    func.func @kernel(%x: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %a = arith.addi %x, %zero : i32
      %b = arith.muli %a, %a : i32
      %c = arith.muli %a, %a : i32
      %d = arith.subi %b, %c {first} : i32
      return %d : i32
    }
    func.func private @dead_in_first() { return }
  }
  module {
    func.func @kernel(%x: f32, %m: memref<8xf32>) {
      %one = arith.constant 1.0 : f32
      affine.for %i = 0 to 8 {
        %a = arith.mulf %x, %one : f32
        %b = math.exp %a : f32
        affine.store %b, %m[%i] : memref<8xf32>
      }
      return
    }
    func.func private @dead_in_second() { return }
  }
  gpu.module @device {
    gpu.func @fill(%m: memref<8xindex>) kernel {
      %i = gpu.thread_id x
      %j = gpu.thread_id x
      memref.store %i, %m[%j] : memref<8xindex>
      gpu.return
    }
  }
  func.func @host(%x: i1) -> i1 {
    %true = arith.constant true
    %y = arith.andi %x, %true : i1
    return %y : i1
  }
}
