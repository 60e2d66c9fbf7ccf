#ifndef PASSLENS_RT_PASSES_TD
#define PASSLENS_RT_PASSES_TD

include "mlir/Pass/PassBase.td"

def LowerGlobalsPass : Pass<"passlens-lower-globals", "mlir::ModuleOp"> {
  let summary = "Turn globals into LLVM globals, and initializers into functions";
  let description = [{
    Each `util.global` becomes a variable in the program's data. Each `util.initializer` becomes a
    function, and one new function calls them all in module order. The runner calls that one first.

    **Why:** LLVM has variables and functions, but no code that belongs to a module.

    **Look for:** `llvm.mlir.global`, and an `llvm.mlir.addressof` before each load and store.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::func::FuncDialect",
                           "mlir::LLVM::LLVMDialect"];
}

def OutlineHostLoopsPass : Pass<"passlens-outline-host-loops", "mlir::ModuleOp"> {
  let summary = "Move the host's own loops out of functions that drive devices";
  let description = [{
    Each loop over memrefs gets a function, so that it is optimized alone.

    **Why:** Code that only launches kernels gains nothing from LLVM's optimizer, and a model has a
    great deal of it. Loops over memrefs do gain.

    **Look for:** A call where a loop stood. A program made only of kernels does not change.
  }];
  let dependentDialects = ["mlir::func::FuncDialect"];
}

def ExpandHostOpsPass : Pass<"passlens-expand-host-ops", "mlir::func::FuncOp"> {
  let summary = "Spell out the host's linalg, vector and memref ops as loops and simple ops";
  let description = [{
    Applies upstream's patterns to what has no direct form in LLVM: linalg ops on memrefs,
    transfers and reductions of vectors with several dimensions, subviews and reshapes.

    **Why:** Upstream's conversion to the LLVM dialect handles only the simple ops.

    **Look for:** `scf.for` in the place of linalg ops, and index arithmetic in the place of
    subviews.
  }];
  let dependentDialects = ["mlir::affine::AffineDialect", "mlir::arith::ArithDialect",
                           "mlir::LLVM::LLVMDialect", "mlir::memref::MemRefDialect",
                           "mlir::scf::SCFDialect", "mlir::ub::UBDialect",
                           "mlir::vector::VectorDialect"];
}

def LowerHalPass : Pass<"passlens-lower-hal", "mlir::ModuleOp"> {
  let summary = "Turn HAL and check ops into calls of the runtime";
  let description = [{
    Each op becomes a call of a declaration marked `rt.direct_custom_call`, which
    `xla-rt-convert-to-entrypoint` turns into an `rt.custom_call`. Common ops, such as releasing a
    buffer, share one small function, so that their arguments are encoded once. Constant buffers
    become LLVM globals, and assertions get their source location.

    **Why:** Allocating, copying and launching are done by the runtime, which is ordinary C++.

    **Look for:** `call @hal.buffer.allocate` and the like, and new declarations that name functions
    of the runtime.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::cf::ControlFlowDialect",
                           "mlir::func::FuncDialect", "mlir::LLVM::LLVMDialect",
                           "mlir::memref::MemRefDialect", "passlens::rt::RtDialect"];
}

def DefineEntryPointsPass : Pass<"passlens-define-entry-points", "mlir::ModuleOp"> {
  let summary = "Give each public function an entry point, and describe the program";
  let description = [{
    A manifest in JSON lists the entry points with their original signatures, and the target CPU.
    All other functions become private, and one whose name belongs to the C library or to the
    runtime is renamed.

    **Why:** An entry point takes an array of pointers to the arguments, so the runner calls them
    all in the same way.

    **Look for:** A function marked `rt.entrypoint` that loads its arguments, and the global
    `@passlensManifest`.
  }];
  let dependentDialects = ["mlir::func::FuncDialect", "mlir::LLVM::LLVMDialect",
                           "passlens::hal::HalDialect", "passlens::rt::RtDialect"];
}

def LinkKernelsPass : Pass<"passlens-link-kernels", "mlir::ModuleOp"> {
  let summary = "Move the compiled kernels into the program's module";
  let description = [{
    The contents of each executable variant join the top-level module, under names that are unique
    there, and the executables are erased. References to exports become references to functions.

    **Why:** Host code and kernels are both in the LLVM dialect now, and become one shared object.

    **Look for:** `hal.executable` vanishing, and its functions shown as moved.
  }];
}

def ConvertToEntrypointPass : Pass<"xla-rt-convert-to-entrypoint", "mlir::ModuleOp"> {
  let summary = "Make entry points report their results and errors through the runtime's context";
  let description = [{
    A function marked `rt.entrypoint` takes the context as its first argument and returns nothing:
    results become `rt.set_output`, and a `cf.assert` becomes a branch to `rt.set_error`. A call of
    a declaration marked `rt.custom_call` or `rt.direct_custom_call` becomes an `rt.custom_call`
    and a check of its status.

    Callees that need the context get it too. One that can fail also returns a leading `i1`, which
    its callers check.

    **Why:** Compiled code cannot throw. An error has to travel back to the runtime through each
    caller.

    **Look for:** `!rt.kernel_context` as a first argument, and a `cf.cond_br` after each call that
    can fail.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::cf::ControlFlowDialect",
                           "mlir::ub::UBDialect", "passlens::rt::RtDialect"];
}

def RtToLLVMPass : Pass<"xla-rt-to-llvm", "mlir::ModuleOp"> {
  let summary = "Lower the rt dialect to calls of the runtime's C functions";
  let description = [{
    The context becomes a pointer and a status an `i1`. A custom call's arguments are encoded on
    the stack, and its attributes in constant globals, each beside the id of its type. Other
    dialects stay as they are.

    **Why:** One C signature then serves every custom call, and the runtime can check the types that
    it is given.

    **Look for:** Many new `llvm.mlir.global` constants, and an `llvm.alloca` for the arguments of
    each call.
  }];
  let options = [
    Option<"hal", "hal", "bool", "false",
           "Also encode what the passlens runtime understands: devices, buffers, index, "
           "dictionaries and more">
  ];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::func::FuncDialect",
                           "mlir::LLVM::LLVMDialect"];
}

#endif // PASSLENS_RT_PASSES_TD
