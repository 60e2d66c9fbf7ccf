include "mlir/Pass/PassBase.td"

def LowerBindings : Pass<"passlens-lower-bindings", "mlir::func::FuncOp"> {
  let summary = "View a kernel's bindings as memrefs";
  let description = [{
    A binding becomes a memref of bytes and a subspan a typed view of it. Loads and stores become
    upstream's `to_tensor` and `materialize_in_destination`. Booleans and odd integer widths are
    converted from and to whole bytes here.

    **Why:** The rest of code generation then sees only upstream dialects.

    **Look for:** Arguments of type `memref<?xi8>`, and a `memref.view` of each.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::bufferization::BufferizationDialect",
    "mlir::linalg::LinalgDialect", "mlir::memref::MemRefDialect", "mlir::tensor::TensorDialect"];
}

def GuardKernels : Pass<"passlens-guard-kernels", "mlir::func::FuncOp"> {
  let summary = "Assert what only a run can tell: that extents agree and indices are in range";
  let description = [{
    Each such assumption becomes a `cf.assert`. Static shapes need none.

    **Why:** Linalg leaves it undefined what happens when dynamic extents differ, as does the tensor
    dialect for an index out of range. A kernel would read past its buffer and give a plausible
    wrong answer.

    **Look for:** Comparisons of extents at the start of a kernel, each with its `cf.assert`.
  }];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect", "mlir::cf::ControlFlowDialect",
    "mlir::memref::MemRefDialect", "mlir::tensor::TensorDialect"];
}

def EmitLoops : Pass<"passlens-emit-loops", "mlir::func::FuncOp"> {
  let summary = "Compute each result of a kernel in one parallel loop over its elements";
  let description = [{
    The loop body computes one element on demand, through all of its producers, so a matmul, its
    zero fill and its activation share one loop and need no temporary buffer. A reduction becomes
    an `scf.for` that carries its accumulator. Where a row shares one, as in softmax, a loop over the
    row stands in a loop over the rows. A producer that cannot be computed element by element stays
    a tensor, for `passlens-bufferize-remainder`.

    **Why:** Tiling, vectorizing and mapping to GPU threads all work on loops, and so on any op
    alike.

    **Look for:** An `scf.parallel` with `memref.load`, arithmetic and one `memref.store`, where
    linalg ops stood.
  }];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect", "mlir::memref::MemRefDialect",
    "mlir::scf::SCFDialect", "mlir::tensor::TensorDialect", "mlir::ub::UBDialect"];
}

def BufferizeRemainder : Pass<"passlens-bufferize-remainder", "mlir::ModuleOp"> {
  let summary = "Give the tensors that are left a buffer and plain loops";
  let description = [{
    Runs upstream's bufferization, deallocation and linalg-to-loops.

    **Why:** It is the general route, for ops that `passlens-emit-loops` does not know. It is
    slower, and changes nothing in most kernels.

    **Look for:** `memref.alloc`: each is a temporary buffer that fusion did not save.
  }];
}

def FlattenAccesses : Pass<"passlens-flatten-accesses", "mlir::func::FuncOp"> {
  let summary = "Address memory by one index, and merge loops that walk it in order";
  let description = [{
    Two nested loops that every access treats as one are merged, so a 7x7 image gives a loop of 49
    to vectorize and a 1x1 convolution becomes a matmul.

    **Why:** With one index for each access, the distance between neighbouring iterations can be
    read off it.

    **Look for:** `memref.collapse_shape` to one dimension, and an `affine.apply` such as
    `d0 + d1 * 128` before each access.
  }];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect", "mlir::memref::MemRefDialect"];
}

def CpuTileLoops : Pass<"passlens-cpu-tile-loops", "mlir::func::FuncOp"> {
  let summary = "Split parallel loops into tiles that fit the vector registers";
  let description = [{
    A cost model picks the loop to vectorize, the loops to unroll and an operand to pack, and marks
    them for the next three passes. The last tile of a dimension is moved back to overlap its
    neighbour, so there are no masks and no remainder loops.

    **Why:** Arithmetic is much faster than memory. A tile whose sums stay in registers uses each
    loaded value many times.

    **Look for:** New inner loops with small constant bounds, marked `cpu.vectorize`, `cpu.unroll`
    and `cpu.pack` after their closing braces.
  }];
  let options = [
    Option<"vectorBytes", "vector-bytes", "unsigned", "0",
           "The size of a vector register; by default that of the enclosing variant's target">];
  let dependentDialects = ["mlir::affine::AffineDialect", "mlir::arith::ArithDialect"];
}

def CpuPackOperands : Pass<"passlens-cpu-pack-operands", "mlir::func::FuncOp"> {
  let summary = "Copy what many tiles read into a contiguous scratch buffer";
  let description = [{
    Before a loop marked `cpu.pack` the data is copied once, in the order in which each tile reads
    it.

    **Why:** A column panel of a matmul, or the windows of a convolution, lie scattered in memory.
    Caches work best on neighbouring addresses.

    **Look for:** A `memref.alloc`, a loop that fills it, and loads in the inner loop that now read
    from it.
  }];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect", "mlir::memref::MemRefDialect"];
}

def CpuVectorizeLoops : Pass<"passlens-cpu-vectorize-loops", "mlir::func::FuncOp"> {
  let summary = "Run the iterations of loops marked `cpu.vectorize` as the lanes of a vector";
  let description = [{
    What is the same in every lane stays scalar, neighbouring accesses become vector loads and
    stores, and an op with no vector form is repeated for each lane. A reduction keeps one partial
    result in each lane, combines them after the loop, and finishes the last elements one by one.

    **Why:** One vector instruction does the work of 4, 8 or 16 scalar ones.

    **Look for:** `vector.load`, `vector.broadcast` and `vector.store`, and arithmetic on types such
    as `vector<8xf32>`.
  }];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect", "mlir::vector::VectorDialect"];
}

def CpuUnrollAndJam : Pass<"passlens-cpu-unroll-and-jam", "mlir::func::FuncOp"> {
  let summary = "Unroll loops marked `cpu.unroll`, merging the copies of their inner loops";
  let description = [{
    The rows of a tile then share one reduction loop with an accumulator each.

    **Why:** An operand that the rows have in common is loaded once, and the processor works on
    independent sums at the same time.

    **Look for:** One `scf.for` with many `iter_args`. Each will be a vector register.
  }];
  let dependentDialects = ["mlir::affine::AffineDialect", "mlir::arith::ArithDialect"];
}

def CpuDistributeLoops : Pass<"passlens-cpu-distribute-loops", "mlir::func::FuncOp"> {
  let summary = "Give each workgroup its share of a kernel's parallel loops";
  let description = [{
    The kernel takes a group index and a group count, and runs one contiguous range of its tiles.
    `kernel.workgroups` says how many groups the work is worth: small kernels, and kernels that write
    outside their parallel loops, stay on one thread.

    **Why:** The runtime gives each of its threads a group, and no two write the same element.

    **Look for:** Two more arguments on the kernel, and `scf.for` with bounds computed from them in
    the place of `scf.parallel`.
  }];
  let dependentDialects = ["mlir::affine::AffineDialect", "mlir::arith::ArithDialect"];
}

def CpuMaterializeAbi
    : Pass<"passlens-cpu-materialize-abi", "passlens::hal::ExecutableVariantOp"> {
  let summary = "Give each exported kernel the signature that the runtime calls";
  let description = [{
    The signature is `(bindings, scalars, group, groupCount)`: an array of pointers, an array of
    64-bit slots and two integers. A failed `cf.assert` calls `passlensKernelFailed`.

    **Why:** With one signature for all kernels, the runtime can call any of them.

    **Look for:** Two `!llvm.ptr` arguments, and loads from them at the start of the kernel.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::LLVM::LLVMDialect", "mlir::scf::SCFDialect"];
}

def LowerMath : Pass<"passlens-lower-math", "mlir::ModuleOp"> {
  let summary = "Rewrite the arithmetic that LLVM lacks, or would do badly";
  let description = [{
    `exp`, `tanh` and `erf` of f32 vectors become polynomials. Other functions without an accurate
    LLVM form call libm. Complex arithmetic, integer powers and rounding divisions are expanded.

    **Why:** A library call for each lane would undo the vectorization.

    **Look for:** One `math.` op becoming a run of multiplications and additions, or a call.
  }];
}
