// RUN: passlens-opt %s --split-input-file --verify-diagnostics --passlens-stream-sink-allocations \
// RUN:   --passlens-stream-copy-on-write --passlens-stream-count-references \
// RUN:   --passlens-stream-update-globals-in-place | FileCheck %s

!r = !stream.resource<*>
util.global private mutable @g : !r
func.func private @take(!r, !r)

// CHECK-LABEL: @consumers(
// CHECK-NEXT: retain %arg0
// CHECK-NEXT: retain %arg0
// CHECK-NEXT: release %arg1
// CHECK-NEXT: call @take
// CHECK-NEXT: return %arg0
func.func @consumers(%a: !r, %unused: !r) -> !r {
  call @take(%a, %a) : (!r, !r) -> ()
  return %a : !r
}

// The op reads its own target, so the target is retained, and make_writable copies it.
// CHECK-LABEL: @reads_its_target(
// CHECK-NEXT: retain %arg0
// CHECK-NEXT: %[[OWN:.*]] = stream.resource.make_writable %arg0
// CHECK-NEXT: stream.async.update %arg0, %[[OWN]]
// CHECK-NEXT: release %arg0
func.func @reads_its_target(%a: !r, %n: index) -> !r {
  %b = stream.async.update %a, %a[%n] : !r{%n} -> %a as !r{%n}
  return %b : !r
}

// CHECK-LABEL: @shared_splat(
// CHECK-NEXT: stream.async.splat
// CHECK-NEXT: stream.async.store
// CHECK-NEXT: stream.async.splat
// CHECK-NEXT: stream.async.store
// CHECK-NEXT: return
func.func @shared_splat(%v: i8, %n: index) -> (!r, !r) {
  %s = stream.async.splat %v : i8 -> !r{%n}
  %a = stream.async.store %v, %s[%n] : i8 -> %s as !r{%n}
  %b = stream.async.store %v, %s[%n] : i8 -> %s as !r{%n}
  return %a, %b : !r, !r
}

// CHECK-LABEL: @view_outlives_map(
// CHECK:      scf.for
// CHECK-NEXT:   memref.load
// CHECK-NEXT: }
// CHECK-NEXT: release %arg0
func.func @view_outlives_map(%a: !r, %n: index) {
  %m = stream.resource.map %a : !r -> memref<4xf32>
  %alias = memref.cast %m : memref<4xf32> to memref<?xf32>
  scf.for %i = %n to %n step %n {
    %v = memref.load %alias[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: @edges(
// CHECK-NEXT:   cf.cond_br %arg2, ^bb1(%arg0 : {{.*}}), ^bb2(%arg1 : {{.*}})
// CHECK-NEXT: ^bb1(
// CHECK-NEXT:   retain %arg0
// CHECK-NEXT:   release %arg1
// CHECK-NEXT:   cf.br ^bb2
// CHECK-NEXT: ^bb2(%[[EITHER:.*]]: !stream.resource<*>):
// CHECK-NEXT:   return %[[EITHER]], %arg0
func.func @edges(%a: !r, %b: !r, %flag: i1) -> (!r, !r) {
  cf.cond_br %flag, ^end(%a : !r), ^end(%b : !r)
^end(%either: !r):
  return %either, %a : !r, !r
}

// CHECK-LABEL: @select(
// CHECK-NEXT: %[[EITHER:.*]] = arith.select
// CHECK-NEXT: retain %[[EITHER]]
// CHECK-NEXT: release %arg0
// CHECK-NEXT: release %arg1
func.func @select(%a: !r, %b: !r, %flag: i1) -> !r {
  %either = arith.select %flag, %a, %b : !r
  return %either : !r
}

// CHECK-LABEL: @global_in_place(
// CHECK-NEXT: %[[OLD:.*]] = util.global.load @g
// CHECK-NEXT: retain %[[OLD]]
// CHECK-NEXT: release %[[OLD]]
// CHECK-NEXT: %[[OWN:.*]] = stream.resource.make_writable %[[OLD]]
// CHECK-NEXT: retain %[[OWN]]
// CHECK-NEXT: util.global.store %[[OWN]], @g
func.func @global_in_place(%v: i8, %n: index) {
  %old = util.global.load @g : !r
  %new = stream.async.store %v, %old[%n] : i8 -> %old as !r{%n}
  util.global.store %new, @g : !r
  return
}

// The callee could read the global, and must see its old contents.
// CHECK-LABEL: @global_seen_between(
// CHECK:      retain
// CHECK-NEXT: make_writable
// CHECK-NEXT: stream.async.store
func.func @global_seen_between(%v: i8, %n: index) {
  %old = util.global.load @g : !r
  %new = stream.async.store %v, %old[%n] : i8 -> %old as !r{%n}
  call @global_in_place(%v, %n) : (i8, index) -> ()
  util.global.store %new, @g : !r
  return
}

// -----

func.func @structured(%a: !stream.resource<*>) {
  %b = scf.execute_region -> !stream.resource<*> {
    // expected-error @+1 {{passes a resource into or out of a region}}
    scf.yield %a : !stream.resource<*>
  }
  return
}
