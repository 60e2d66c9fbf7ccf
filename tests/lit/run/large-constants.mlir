// Large data bypasses LLVM's element-wise constants, and symbols are shared between the parts that
// are compiled apart. `@count` loops, so it is optimized in a part of its own.
// RUN: passlens run %s | FileCheck %s
// CHECK: result[0]: f32=1.5
// CHECK: result[1]: i16=0
// CHECK: result[2]: i64=10

memref.global "private" constant @halves : memref<1000x1001xf32> = dense<1.5>
memref.global "private" @zeros : memref<5000xi16> = dense<0>
llvm.mlir.global internal @counter(0 : i64) : i64

llvm.mlir.global_ctors ctors = [@count], priorities = [0 : i32], data = [#llvm.zero]
llvm.func internal @count() {
  %address = llvm.mlir.addressof @counter : !llvm.ptr
  %one = llvm.mlir.constant(1 : i64) : i64
  %ten = llvm.mlir.constant(10 : i64) : i64
  llvm.br ^again
^again:
  %old = llvm.load %address : !llvm.ptr -> i64
  %new = llvm.add %old, %one : i64
  llvm.store %new, %address : i64, !llvm.ptr
  %more = llvm.icmp "slt" %new, %ten : i64
  llvm.cond_br %more, ^again, ^done
^done:
  llvm.return
}

func.func @main() -> (f32, i16, i64) {
  %row = util.unfoldable_constant 999 : index
  %column = util.unfoldable_constant 1000 : index
  %halves = memref.get_global @halves : memref<1000x1001xf32>
  %zeros = memref.get_global @zeros : memref<5000xi16>
  %last = memref.load %halves[%row, %column] : memref<1000x1001xf32>
  %zero = memref.load %zeros[%row] : memref<5000xi16>
  %address = llvm.mlir.addressof @counter : !llvm.ptr
  %count = llvm.load %address : !llvm.ptr -> i64
  return %last, %zero, %count : f32, i16, i64
}
