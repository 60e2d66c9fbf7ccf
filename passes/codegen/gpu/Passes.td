include "mlir/Pass/PassBase.td"

def GpuMapLoops : Pass<"passlens-gpu-map-loops", "mlir::func::FuncOp"> {
  let summary = "Spread a GPU kernel's parallel loops over workgroups and threads";
  let description = [{
    A matmul or convolution is computed in tiles, from operands staged in workgroup memory. A long
    reduction is shared by a team of 32 to 256 threads. Otherwise neighbouring threads compute
    neighbouring elements, so that their accesses coalesce. Workgroups stride over the work, so any
    number of them gives the same result. A kernel that is not made of independent loops runs on
    one thread. A long loop that is left to one thread is unrolled.

    **Why:** A GPU is fast only when thousands of threads run the same code on different elements.

    **Look for:** `gpu.thread_id` and `gpu.block_id` in the place of `scf.parallel`, and
    `gpu.barrier` where threads share memory.
  }];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect", "mlir::gpu::GPUDialect",
    "mlir::memref::MemRefDialect", "mlir::scf::SCFDialect"];
}

def GpuOutlineKernels : Pass<"passlens-gpu-outline-kernels", "mlir::ModuleOp"> {
  let summary = "Put each GPU kernel in a gpu.module, with the parameters that the runtime passes";
  let description = [{
    First come a status word, the kernel's constants and its scratch memory, then the bindings, and
    then each scalar in the low bits of an i64.

    **Why:** The conversions to SPIR-V and NVVM work on a `gpu.module`, and the runtime launches all
    kernels in one way.

    **Look for:** `gpu.func` in the place of `func.func`, with more parameters.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::gpu::GPUDialect"];
}

def GpuPlaceBuffers : Pass<"passlens-gpu-place-buffers", "mlir::gpu::GPUModuleOp"> {
  let summary = "Find room for a GPU kernel's temporaries and constants";
  let description = [{
    What the threads share becomes a workgroup attribution, and other buffers become views of memory
    that the runtime supplies.

    **Why:** A GPU kernel cannot allocate.

    **Look for:** Each `memref.alloc` going, and `workgroup(...)` in the signature of the
    `gpu.func`.
  }];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect", "mlir::cf::ControlFlowDialect",
    "mlir::memref::MemRefDialect"];
}

def GpuLowerAssertions : Pass<"passlens-gpu-lower-assertions", "mlir::gpu::GPUModuleOp"> {
  let summary = "Report a failed assertion through the status word";
  let description = [{
    A thread skips what the assertion guards, and stores the number of a message for the host to
    find when it next waits. A Vulkan kernel also reports a device that left its loops early, as
    Mesa's software device does after 65,535 iterations.

    **Why:** A thread cannot stop the program.

    **Look for:** An `scf.if` around a `memref.store` to the status word.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::complex::ComplexDialect", "mlir::memref::MemRefDialect",
    "mlir::scf::SCFDialect"];
}

def GpuLowerMath : Pass<"passlens-gpu-lower-math", "mlir::gpu::GPUModuleOp"> {
  let summary = "Spell out the math that a GPU lacks, or does inexactly";
  let description = [{
    Vulkan and CUDA get the same polynomials. bf16 is computed as f32, and affine maps become plain
    arithmetic.

    **Why:** Vulkan allows its `sin` to be wrong in the fourth digit and has no `exp` of f64, and
    CUDA's are part of its toolkit.

    **Look for:** `math.` ops and `affine.apply` becoming `arith.` ops.
  }];
}

def GpuWidenIntegers : Pass<"passlens-gpu-widen-integers", "mlir::gpu::GPUModuleOp"> {
  let summary = "Compute integers such as i4 in the next width that Vulkan has";
  let description = [{
    Each value is kept sign-extended, and is masked for the ops that read it as unsigned.
    Arithmetic on `i1` becomes logic, and a signed remainder is found by dividing.

    **Why:** Vulkan computes only on integers of 8, 16, 32 and 64 bits.

    **Look for:** Wider types, with shifts and masks around the arithmetic. Most kernels do not
    change.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect"];
}

def GpuConvertToSpirv : Pass<"passlens-gpu-convert-to-spirv", "mlir::gpu::GPUModuleOp"> {
  let summary = "Convert a Vulkan kernel to the spirv dialect";
  let description = [{
    A memref becomes a 64-bit device address, so a tensor may be larger than a Vulkan binding and
    start at any element. The module declares only the capabilities that it uses.

    **Why:** SPIR-V is the form in which a Vulkan driver takes code. The dialect has an op for each
    of its instructions.

    **Look for:** A `spirv.module` with its capabilities, and `spirv.Load`, `spirv.FMul` and
    `spirv.Store` inside.
  }];
  let dependentDialects = ["mlir::spirv::SPIRVDialect"];
}

def GpuConvertToNvvm : Pass<"passlens-gpu-convert-to-nvvm", "mlir::gpu::GPUModuleOp"> {
  let summary = "Convert a CUDA kernel to the llvm and nvvm dialects";
  let description = [{
    Unlike upstream's `convert-gpu-to-nvvm` it calls nothing in libdevice, so no toolkit is needed.

    **Why:** LLVM's NVPTX back end makes PTX, the form in which a CUDA driver takes code.

    **Look for:** `llvm.` ops, and `nvvm.read.ptx.sreg.tid.x` in the place of `gpu.thread_id`.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::cf::ControlFlowDialect", "mlir::LLVM::LLVMDialect",
    "mlir::memref::MemRefDialect", "mlir::NVVM::NVVMDialect"];
}

def GpuSerialize : Pass<"passlens-gpu-serialize", "mlir::ModuleOp"> {
  let summary = "Replace each GPU kernel by its SPIR-V or PTX, as data for the program to embed";
  let description = [{
    **Why:** The driver compiles a kernel for its card when the program runs, so to the host it is
    only bytes.

    **Look for:** A whole `gpu.module` becoming one `llvm.mlir.global`. The Code panel shows what is
    in it.
  }];
  let dependentDialects = ["mlir::LLVM::LLVMDialect"];
}
