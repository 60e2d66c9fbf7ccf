// What the built-in pipeline uses upstream's passes for. What they do is in their own definitions.

class UseInPipeline<string flag, code text> {
  string argument = flag;
  code description = text;
}

def : UseInPipeline<"inline", [{
    **Why:** Fusion, placement and the reuse of buffers all work within one function.

    **Look for:** The body of a private function where its `call` stood.
}]>;

def : UseInPipeline<"cse", [{
    **Why:** Lowerings make the same constant or size again for each op that needs it.

    **Look for:** Repeated ops that vanish, and their users now naming the first.
}]>;

def : UseInPipeline<"canonicalize", [{
    **Why:** Sizes in bytes have just been spelled out as arithmetic, and those of static shapes
    fold.

    **Look for:** Multiplications that become one `arith.constant`.
}]>;

def : UseInPipeline<"tosa-infer-shapes", [{
    **Why:** Importers leave many result types unranked, and the lowering to linalg needs ranks.

    **Look for:** `tensor<*xf32>` and `?` becoming numbers.
}]>;

def : UseInPipeline<"lower-affine", [{
    **Why:** The passes after it know `scf` loops and plain arithmetic, but not affine maps.

    **Look for:** `affine.apply` becoming `arith.muli` and `arith.addi`, and `affine.for` becoming
    `scf.for`.
}]>;

def : UseInPipeline<"expand-strided-metadata", [{
    **Why:** A view of a buffer is only an offset, sizes and strides, and LLVM needs those spelled
    out.

    **Look for:** `memref.reinterpret_cast` in the place of subviews and reshapes.
}]>;

def : UseInPipeline<"convert-scf-to-cf", [{
    **Why:** A processor has no loops, only branches.

    **Look for:** Each `scf.for` becoming blocks with a `cf.cond_br` and a branch back. The Graph
    panel draws them.
}]>;

def : UseInPipeline<"convert-vector-to-llvm", [{
    **Why:** LLVM's vectors have one dimension, and are loaded through pointers.

    **Look for:** `vector.load` becoming `llvm.getelementptr` and `llvm.load`, and a broadcast a
    shuffle.
}]>;

def : UseInPipeline<"convert-to-llvm", [{
    **Why:** Only the `llvm` dialect can be translated to LLVM IR.

    **Look for:** `arith.addf` becoming `llvm.fadd`, `index` becoming `i64`, and each memref a
    struct of pointers and sizes.
}]>;

def : UseInPipeline<"convert-func-to-llvm", [{
    **Why:** It runs before the other conversions, so that they find the program's own declaration
    of a helper such as `malloc`, and do not declare it again.

    **Look for:** `llvm.func`, `llvm.call` and `llvm.return`.
}]>;

def : UseInPipeline<"convert-bufferization-to-memref", [{
    **Why:** Host code may hold a `bufferization.clone`, which has no form in LLVM.

    **Look for:** A clone becoming `memref.alloc` and `memref.copy`. Dead ops go too.
}]>;

def : UseInPipeline<"reconcile-unrealized-casts", [{
    **Why:** Each conversion leaves a cast wherever a new type meets an old one. Once all are done,
    the casts cancel in pairs.

    **Look for:** Each `builtin.unrealized_conversion_cast` going. One that stays marks an op that
    was not lowered.
}]>;
