// The recorder follows ops through their locations. Passes that read them must not be able to tell.
// RUN: env PLUGIN=%{plugin} bash %S/Inputs/every-step.sh %t %s inline canonicalize \
// RUN:   'func.func(test-read-locations)' cse
// RUN: bash %S/Inputs/every-step.sh %t %s inline generate-runtime-verification strip-debuginfo cse

func.func private @helper(%m: memref<?xf32>, %i: index) -> f32 {
  %0 = memref.load %m[%i] : memref<?xf32> loc("model.py":3:4)
  return %0 : f32
}

func.func @victim(%m: memref<?xf32>, %i: index) -> f32 {
  %0 = call @helper(%m, %i) : (memref<?xf32>, index) -> f32 loc("model.py":9:1)
  %1 = arith.addf %0, %0 : f32 loc("model.py":9:1)
  %2 = arith.mulf %1, %0 : f32 loc("layer1"("model.py":10:1))
  %3 = arith.subf %2, %0 : f32 loc(fused<"why">["a.py":1:1, "b.py":2:2 to :9])
  %4 = memref.load %m[%i] : memref<?xf32> loc(unknown)
  %5 = arith.divf %3, %4 : f32 loc("model.py":11:1 to 12:5)
  return %5 : f32
}
