// DEFINE: %{reduce} = passlens reduce %s --load-pass-plugin=%{plugin} -o %t.mlir --json
// RUN: %{reduce} --timeout 1 --pipeline 'test-trip{op=math.sqrt how=hang}' | FileCheck %s --check-prefixes=HUNG,DONE
// RUN: FileCheck %s < %t.mlir
// RUN: %{reduce} --memory-limit 0.25 --pipeline 'test-trip{op=math.sqrt how=exhaust}' | FileCheck %s --check-prefixes=MEMORY,DONE
// RUN: FileCheck %s < %t.mlir

// DONE-DAG:   "complete": true
// DONE-DAG:   "confirmed": true
// HUNG-DAG:   "status": "hung"
// MEMORY-DAG: needed more memory than --memory-limit

// CHECK:      func.func @f(%arg0: f32) {
// CHECK-NEXT:   math.sqrt
// CHECK-NEXT:   return
func.func @f(%x: f32) -> f32 {
  %0 = arith.addf %x, %x : f32
  %1 = math.sqrt %0 : f32
  return %1 : f32
}
