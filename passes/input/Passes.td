include "mlir/Pass/PassBase.td"

def UnwrapModule : Pass<"passlens-unwrap-module", "mlir::ModuleOp"> {
  let summary = "Drop transform scripts, and lift a program out of the modules around it";
  let description = [{
    **Why:** A script in the transform dialect tells a compiler what to do, and is no part of the
    program.

    **Look for:** `transform.` ops that vanish, and functions that move out of an inner `module`.
    Most inputs have neither.
  }];
}

def StripQuantizedTypes : Pass<"passlens-strip-quantized-types", "mlir::ModuleOp"> {
  let summary = "Replace each quantized type by the integer type that stores it";
  let description = [{
    `quant.qcast` and `quant.dcast` become arithmetic. TOSA ops take their scales and zero points as
    operands, so they mean the same on plain integers.

    **Why:** Buffers and kernels know only plain integers and floats.

    **Look for:** `!quant.uniform<i8:f32, ...>` becoming `i8`, and a multiplication by the scale
    where a cast stood.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::linalg::LinalgDialect",
                           "mlir::shape::ShapeDialect", "mlir::tensor::TensorDialect"];
}

def UnifyFunctions : Pass<"passlens-unify-functions", "mlir::ModuleOp"> {
  let summary = "Spell every function as func.func";
  let description = [{
    Converts `util.func` and `ml_program.func`, with their calls and returns. A function that has a
    device of its own is marked `no_inline`.

    **Why:** Upstream's passes know only `func.func`.

    **Look for:** `func.func`, `call` and `return` in the place of their `util.` and `ml_program.`
    spellings.
  }];
  let dependentDialects = ["mlir::func::FuncDialect"];
}

def RecordSignatures : Pass<"passlens-record-signatures", "mlir::ModuleOp"> {
  let summary = "Remember the type of each public function";
  let description = [{
    A helper that takes an unranked tensor becomes private, since only the module's own calls can
    give it a rank.

    **Why:** Later phases turn tensors into buffers and extents. The runtime needs the type that
    callers see, to check inputs and describe results.

    **Look for:** An `abi.signature` attribute on each public function.
  }];
}

def SignlessTosa : Pass<"passlens-tosa-make-signless"> {
  let summary = "Compute on unsigned TOSA tensors as signless ones";
  let description = [{
    Ops that only move elements now see the same bits as signless, and arithmetic is done at twice
    the width.

    **Why:** Upstream's lowerings treat some unsigned elements as signed, and fail on others.

    **Look for:** `ui8` becoming `i8`, with conversions around the TOSA ops.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::tensor::TensorDialect"];
}

def ResolveTosaShapes : Pass<"passlens-tosa-resolve-shapes"> {
  let summary = "Evaluate arithmetic on !tosa.shape values";
  let description = [{
    A shape that turns out to be constant becomes a `tosa.const_shape`. A reshape or slice by a shape
    that varies becomes a tensor op.

    **Why:** TOSA's lowerings need each shape to be a constant.

    **Look for:** Ops such as `tosa.dim` and `tosa.concat_shape` folding into one
    `tosa.const_shape`.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::tensor::TensorDialect"];
}

def RankResults : Pass<"passlens-rank-results", "mlir::ModuleOp"> {
  let summary = "Give a function's unranked results the rank that they turn out to have";
  let description = [{
    **Why:** Importers often leave result types to shape inference, which ends in a cast to
    `tensor<*xT>`. A buffer cannot be described without a rank.

    **Look for:** The `tensor.cast` before a `return` going, and `*` leaving the signature.
  }];
  let dependentDialects = ["mlir::tensor::TensorDialect"];
}

def LowerTosa : Pass<"passlens-tosa-lower", "mlir::ModuleOp"> {
  let summary = "Lower TOSA to linalg, tensor, arith, scf and ml_program";
  let description = [{
    Applies the patterns of upstream's `tosa-to-*` passes. Unlike those passes, it carries
    attributes such as `stream.affinity` over to the new ops.

    **Why:** TOSA has an op for each layer of a network. Linalg says the same in a few ops whose
    loops are known, which is what fusion and code generation work on.

    **Look for:** `tosa.matmul` becoming `linalg.batch_matmul`, and each elementwise op a
    `linalg.generic`.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::index::IndexDialect",
                           "mlir::linalg::LinalgDialect", "mlir::math::MathDialect",
                           "mlir::ml_program::MLProgramDialect", "mlir::scf::SCFDialect",
                           "mlir::tensor::TensorDialect"];
}

def ImportGlobals : Pass<"passlens-import-globals", "mlir::ModuleOp"> {
  let summary = "Turn ml_program globals into util globals";
  let description = [{
    **Why:** The later phases handle one kind of global, which also holds devices and buffers.

    **Look for:** `util.global`, `util.global.load` and `util.global.store` in the place of
    `ml_program.` ops.
  }];
  let dependentDialects = ["passlens::util::UtilDialect"];
}

def ExpandScaffolding : Pass<"passlens-expand-scaffolding"> {
  let summary = "Spell the shorthands of test programs with constants and barriers";
  let description = [{
    `util.unfoldable_constant` becomes a constant behind a `util.optimization_barrier`, and a check
    against a constant becomes a check of two values.

    **Why:** A test wants its kernel run, and not folded away while compiling. The barrier hides the
    constant from the folder.

    **Look for:** A `util.optimization_barrier` after each such constant.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "passlens::util::UtilDialect"];
}

def ResolveIndirectCalls : Pass<"passlens-resolve-indirect-calls", "mlir::ModuleOp"> {
  let summary = "Turn indirect calls with tensors into a choice among direct calls";
  let description = [{
    A reference to a function that takes tensors becomes its number among those of its type.

    **Why:** Later phases change the signature of such a function, and must find all its calls.

    **Look for:** `func.constant` becoming a number, and `func.call_indirect` a choice on that
    number.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::scf::SCFDialect"];
}

def EmulateSmallFloats : Pass<"passlens-emulate-small-floats", "mlir::ModuleOp"> {
  let summary = "Store floats of 8 bits or fewer as integers, and compute on them in f32";
  let description = [{
    Each op now decodes its operands, computes in `f32`, and rounds its result to the nearest value
    of the small type.

    **Why:** Few devices have types such as `f8E4M3FN` or `f4E2M1FN`.

    **Look for:** Integers in the place of those types, and shifts and masks around the arithmetic.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::bufferization::BufferizationDialect",
                           "mlir::linalg::LinalgDialect", "mlir::tensor::TensorDialect"];
}

def BufferizeDeclarations : Pass<"passlens-bufferize-declarations", "mlir::ModuleOp"> {
  let summary = "Pass memrefs, not tensors, to functions that have no body";
  let description = [{
    **Why:** Such a function is native code, like `printMemrefF32` or a custom call, and knows only
    memrefs.

    **Look for:** `memref` in the declaration, and a `bufferization.to_buffer` before each call.
  }];
  let dependentDialects = ["mlir::bufferization::BufferizationDialect",
                           "mlir::memref::MemRefDialect"];
}

def ElementwiseToLinalg : Pass<"passlens-elementwise-to-linalg"> {
  let summary = "Turn arith and math ops on tensors into linalg.generic";
  let description = [{
    Unlike upstream's pass, this keeps attributes such as `stream.affinity` on the new op, and
    leaves an `arith.select` between two whole tensors alone, as their shapes may differ.

    **Why:** A `linalg.generic` says which element of each operand goes into each result, so that it
    can be fused with its neighbours.

    **Look for:** The same op inside the body of a `linalg.generic`, now on scalars.
  }];
  let dependentDialects = ["mlir::linalg::LinalgDialect", "mlir::tensor::TensorDialect"];
}

def Decompose : Pass<"passlens-decompose"> {
  let summary = "Break compound tensor ops into linalg ops, slices, reshapes and loops";
  let description = [{
    Covers softmax, pack, unpack, the Winograd transforms, pad, generate, splat, gather, scatter,
    concatenation along an inner dimension, parallel loops and masks on tensors, and
    bufferization's hints. It also spells out the rounding modes of `arith.truncf`.

    **Why:** With a few simple ops left, each later pass has few cases to handle.

    **Look for:** One op becoming several: `linalg.softmax` becomes a maximum, an exponential, a sum
    and a division.
  }];
  let dependentDialects = ["mlir::affine::AffineDialect", "mlir::arith::ArithDialect",
                           "mlir::bufferization::BufferizationDialect",
                           "mlir::linalg::LinalgDialect", "mlir::math::MathDialect",
                           "mlir::memref::MemRefDialect", "mlir::scf::SCFDialect",
                           "mlir::tensor::TensorDialect"];
}

def Canonicalize : Pass<"passlens-canonicalize"> {
  let summary = "Canonicalize, without the two patterns that can change a program's results";
  let description = [{
    Upstream's `canonicalize` gives a loop's tensor the static shape that it has at the start, even
    if the loop makes it grow. It also reads the tensor behind a `bufferization.to_buffer`, even
    after a store to the buffer. This pass does neither, and carries attributes such as
    `stream.affinity` over to the ops that it makes. It also gives elementwise ops on unranked tensors
    the rank that an operand had before a cast.

    **Why:** When equal programs are spelled alike, later passes have fewer forms to recognize.

    **Look for:** Folded arithmetic, dead ops that vanish, and constants that gather at the top of
    the function.
  }];
}

def DetachOutputs : Pass<"passlens-detach-outputs"> {
  let summary = "Replace each `outs` tensor that is wholly overwritten by tensor.empty";
  let description = [{
    **Why:** Such a tensor gives only its shape. Without the false dependence, more ops can be fused
    and buffers are freed sooner.

    **Look for:** An `outs` operand that is now a new `tensor.empty`.
  }];
  let dependentDialects = ["mlir::tensor::TensorDialect"];
}
