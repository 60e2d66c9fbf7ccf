// RUN: passlens-opt %s --split-input-file --verify-diagnostics \
// RUN:   --pass-pipeline='builtin.module(hal.executable(hal.executable.variant(passlens-cpu-materialize-abi)))' | FileCheck %s

// CHECK: hal.executable.export public @kernel attributes {workgroups = 3 : i64}
// CHECK: llvm.mlir.global {{.*}}cpu-materialize-abi.mlir:{{[0-9]+}}:{{[0-9]+}}: too big\00"
// CHECK: func.func @kernel(%{{.*}}: !llvm.ptr, %{{.*}}: !llvm.ptr, %{{.*}}: i64, %{{.*}}: i64)
// CHECK: llvm.call @passlensKernelFailed
hal.executable private @guarded {
  hal.executable.variant public @cpu target(#hal.executable.target<"llvm-cpu", "shared-object">) {
    hal.executable.export public @kernel
    builtin.module {
      func.func @kernel(%out: memref<?xi8>, %fits: i1, %group: index, %groups: index)
          attributes {kernel.workgroups = 3} {
        cf.assert %fits, "too big"
        return
      }
    }
  }
}

// -----

hal.executable private @too_early {
  hal.executable.variant public @cpu target(#hal.executable.target<"llvm-cpu", "shared-object">) {
    // expected-error @+1 {{run passlens-cpu-distribute-loops first}}
    hal.executable.export public @kernel
    builtin.module {
      func.func @kernel() { return }
    }
  }
}
