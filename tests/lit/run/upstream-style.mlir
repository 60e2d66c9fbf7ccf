// A test program as MLIR's own are written: memrefs, vectors, and the runner libraries' functions.
// RUN: passlens run %s | FileCheck %s
// RUN: passlens run %s --json 2> %t.err | FileCheck %s --check-prefix=JSON --implicit-check-not=Memref
// RUN: FileCheck %s < %t.err
// JSON: "function":"main"

func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefI32(tensor<*xi32>)
func.func private @printMemrefBF16(memref<*xbf16>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dF32(memref<?xf32>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefF32(memref<*xf32>, memref<*xf32>) -> i64 attributes {llvm.emit_c_interface}
func.func private @rtclock() -> f64
func.func private @printNewline()
llvm.func @printI64(i64)

memref.global "private" constant @a : memref<2x3xf32> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>

func.func @memrefs() {
  %zero = arith.constant 0.0 : f32
  %a = memref.get_global @a : memref<2x3xf32>
  %b = memref.alloc() : memref<3x2xf32>
  %transposed = memref.transpose %a (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  memref.copy %transposed, %b : memref<3x2xf32, strided<[1, 3]>> to memref<3x2xf32>
  %c = memref.alloca() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%c : memref<2x2xf32>)
  linalg.matmul ins(%a, %b : memref<2x3xf32>, memref<3x2xf32>) outs(%c : memref<2x2xf32>)
  %any = memref.cast %c : memref<2x2xf32> to memref<*xf32>
  // CHECK: Unranked Memref base@ = {{.*}} rank = 2 offset = 0 sizes = [2, 2] strides = [2, 1] data =
  // CHECK-NEXT: [14, 32],
  // CHECK-NEXT: [32, 77]]
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  %errors = call @verifyMemRefF32(%any, %any) : (memref<*xf32>, memref<*xf32>) -> i64
  // CHECK-NEXT: 0
  llvm.call @printI64(%errors) : (i64) -> ()
  call @printNewline() : () -> ()

  %roots = memref.alloc() : memref<3xf32>
  memref.alloca_scope {
    affine.for %i = 0 to 3 {
      %x = affine.load %b[%i, 1] : memref<3x2xf32>
      %y = math.powf %x, %x : f32
      affine.store %y, %roots[2 - %i] : memref<3xf32>
    }
  }
  %dynamic = memref.cast %roots : memref<3xf32> to memref<?xf32>
  // CHECK: [46656, 3125, 256]
  call @printMemref1dF32(%dynamic) : (memref<?xf32>) -> ()

  %narrow = memref.alloc() : memref<3xbf16>
  scf.forall (%i) in (3) {
    %x = memref.load %roots[%i] : memref<3xf32>
    %y = arith.truncf %x : f32 to bf16
    memref.store %y, %narrow[%i] : memref<3xbf16>
  }
  %halves = memref.cast %narrow : memref<3xbf16> to memref<*xbf16>
  // CHECK: [46592, 3120, 256]
  call @printMemrefBF16(%halves) : (memref<*xbf16>) -> ()

  %clone = bufferization.clone %roots : memref<3xf32> to memref<3xf32>
  %grown = memref.realloc %clone : memref<3xf32> to memref<9xf32>
  %kept = affine.load %grown[2] : memref<9xf32>
  // CHECK-NEXT: 256
  vector.print %kept : f32
  memref.dealloc %b : memref<3x2xf32>
  return
}

func.func @vectors() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1.0 : f32
  %a = memref.get_global @a : memref<2x3xf32>
  %v = vector.transfer_read %a[%c0, %c1], %pad : memref<2x3xf32>, vector<2x3xf32>
  // CHECK: ( ( 2, 3, -1 ), ( 5, 6, -1 ) )
  vector.print %v : vector<2x3xf32>
  %sum = vector.multi_reduction <add>, %v, %pad [0, 1] : vector<2x3xf32> to f32
  // CHECK-NEXT: 13
  vector.print %sum : f32
  %dot = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
                          iterator_types = ["reduction", "reduction"]} %v, %v, %pad : vector<2x3xf32>, vector<2x3xf32> into f32
  %half = arith.truncf %dot : f32 to f16
  // CHECK-NEXT: 75
  vector.print %half : f16
  %mask = vector.create_mask %c1, %c1 : vector<2x2xi1>
  // CHECK-NEXT: ( ( 1, 0 ), ( 0, 0 ) )
  vector.print %mask : vector<2x2xi1>
  // CHECK-NEXT: done
  vector.print str "done\n"
  return
}

func.func @main() {
  %start = call @rtclock() : () -> f64
  call @memrefs() : () -> ()
  call @vectors() : () -> ()
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %any = tensor.cast %t : tensor<2xi32> to tensor<*xi32>
  // CHECK: [1, 2]
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  %end = call @rtclock() : () -> f64
  %later = arith.cmpf oge, %end, %start : f64
  // CHECK-NEXT: 1
  vector.print %later : i1
  return
}
