// RUN: %{cc} -shared -fPIC -I %{root}/core/runtime/include %S/Inputs/describe.c -lm -o %t.library
// RUN: passlens compile %s -o %t

func.func private @describe(i1, i32, index, ui8, f16, memref<2x2xi32, strided<[3, 1], offset: 4>>)
    attributes {rt.direct_custom_call = "describe"}
memref.global "private" @grid : memref<3x3xi32> = dense<[[0, 1, 2], [3, 4, 5], [6, 7, 8]]>

// RUN: passlens-run %t --library %t.library --function=encodings --input=200 | FileCheck %s
// CHECK: bool 1
// CHECK-NEXT: i32 -7
// CHECK-NEXT: index 5000000000
// CHECK-NEXT: ui8 200
// CHECK-NEXT: f16 0x3c00
// CHECK-NEXT: view dtype 4: 2x2 by 3,1 first 4
// CHECK-NEXT: {a: f64 0.25}
// CHECK-NEXT: {b: string 5 hello}
// CHECK-NEXT: {c: empty 0 1}
// CHECK-NEXT: {d: i16[3] last -3}
// CHECK-NEXT: {e: f32[2] last 2.5}
// CHECK-NEXT: {f: tensor 2: 2x3 last 9}
// CHECK-NEXT: {g: {inner: bool 1}
func.func @encodings(%byte: ui8) {
  %true = arith.constant true
  %int = arith.constant -7 : i32
  %index = arith.constant 5000000000 : index
  %half = arith.constant 1.0 : f16
  %grid = memref.get_global @grid : memref<3x3xi32>
  %corner = memref.subview %grid[1, 1] [2, 2] [1, 1]
      : memref<3x3xi32> to memref<2x2xi32, strided<[3, 1], offset: 4>>
  call @describe(%true, %int, %index, %byte, %half, %corner)
      {a = 0.25, b = "hello", c = [], d = array<i16: 1, 2, -3>, e = [1.0 : f32, 2.5 : f32],
       f = dense<9> : tensor<2x3xi32>, g = {inner = true}}
      : (i1, i32, index, ui8, f16, memref<2x2xi32, strided<[3, 1], offset: 4>>) -> ()
  return
}

// RUN: passlens-run %t --library %t.library --function=results --input=1 --expected=2xf64=0,1
func.func private @plain(i32) -> i32
func.func private @roots(i32) -> tensor<?xf64> attributes {rt.custom_call = "roots"}
func.func @results(%n: i32) -> tensor<?xf64> {
  %count = call @plain(%n) : (i32) -> i32
  %roots = call @roots(%count) : (i32) -> tensor<?xf64>
  return %roots : tensor<?xf64>
}

// RUN: not passlens-run %t --library %t.library --function=fails 2>&1 | FileCheck %s --check-prefix=FAILS
// FAILS: error: custom call 'silent' failed
func.func private @silent() attributes {rt.custom_call = "silent"}
func.func @fails() {
  call @silent() : () -> ()
  return
}

// RUN: not passlens-run %t --library %t.library --function=crashes 2>&1 | FileCheck %s --check-prefix=CRASHES
// CRASHES: the program crashed in custom call broken, in @crashes: it called abort()
func.func private @broken() attributes {rt.custom_call = "broken"}
func.func @crashes() {
  call @broken() : () -> ()
  return
}

// A function that the library only uses is not one of its custom calls.
// RUN: not passlens-run %t --library %t.library --function=borrowed 2>&1 | FileCheck %s --check-prefix=BORROWED
// BORROWED: nothing defines the custom call 'free'
func.func private @release() attributes {rt.custom_call = "free"}
func.func @borrowed() {
  call @release() : () -> ()
  return
}

// RUN: not passlens-run %t --function=fails 2>&1 | FileCheck %s --check-prefix=UNDEFINED
// UNDEFINED: the program uses '{{describe|plain}}', which nothing defines; give it a body, or name a shared library
// RUN: passlens-run %t --list | FileCheck %s --check-prefix=LIST
// LIST: @results(i32) -> tensor<?xf64>
