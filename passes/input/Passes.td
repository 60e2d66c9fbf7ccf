include "mlir/Pass/PassBase.td"

def UnwrapModule : Pass<"passlens-unwrap-module", "mlir::ModuleOp"> {
  let summary = "Drop transform scripts, and lift a program out of the modules around it";
  let description = [{
    A script in the transform dialect tells a compiler what to do, and is no part of the program.
  }];
}

def StripQuantizedTypes : Pass<"passlens-strip-quantized-types", "mlir::ModuleOp"> {
  let summary = "Replace each quantized type by the integer type that stores it";
  let description = [{
    `quant.qcast` and `quant.dcast` become arithmetic. TOSA ops take their scales and zero points as
    operands, so they mean the same on plain integers.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::linalg::LinalgDialect",
                           "mlir::shape::ShapeDialect", "mlir::tensor::TensorDialect"];
}

def UnifyFunctions : Pass<"passlens-unify-functions", "mlir::ModuleOp"> {
  let summary = "Spell every function as func.func";
  let description = [{
    Converts `util.func` and `ml_program.func`, with their calls and returns, since upstream's
    passes know only `func.func`. A function that has a device of its own is marked `no_inline`.
  }];
  let dependentDialects = ["mlir::func::FuncDialect"];
}

def RecordSignatures : Pass<"passlens-record-signatures", "mlir::ModuleOp"> {
  let summary = "Remember the type of each public function";
  let description = [{
    Later phases turn tensors into buffers and extents. `abi.signature` keeps the type that callers
    see, so that the runtime can check inputs and describe results. A helper that takes an unranked
    tensor becomes private, since only the module's own calls can give it a rank.
  }];
}

def SignlessTosa : Pass<"passlens-tosa-make-signless"> {
  let summary = "Compute on unsigned TOSA tensors as signless ones";
  let description = [{
    Upstream's lowerings treat some unsigned elements as signed, and fail on others. Ops that only
    move elements now see the same bits as signless, and arithmetic is done at twice the width.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::tensor::TensorDialect"];
}

def ResolveTosaShapes : Pass<"passlens-tosa-resolve-shapes"> {
  let summary = "Evaluate arithmetic on !tosa.shape values";
  let description = [{
    A shape that turns out to be constant becomes a `tosa.const_shape`. A reshape or slice by a shape
    that varies becomes a tensor op.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::tensor::TensorDialect"];
}

def RankResults : Pass<"passlens-rank-results", "mlir::ModuleOp"> {
  let summary = "Give a function's unranked results the rank that they turn out to have";
  let description = [{
    Importers often leave result types to shape inference, which ends in a cast to `tensor<*xT>`.
  }];
  let dependentDialects = ["mlir::tensor::TensorDialect"];
}

def LowerTosa : Pass<"passlens-tosa-lower", "mlir::ModuleOp"> {
  let summary = "Lower TOSA to linalg, tensor, arith, scf and ml_program";
  let description = [{
    Applies the patterns of upstream's `tosa-to-*` passes. Unlike those passes, it carries
    attributes such as `stream.affinity` over to the new ops.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::index::IndexDialect",
                           "mlir::linalg::LinalgDialect", "mlir::math::MathDialect",
                           "mlir::ml_program::MLProgramDialect", "mlir::scf::SCFDialect",
                           "mlir::tensor::TensorDialect"];
}

def ImportGlobals : Pass<"passlens-import-globals", "mlir::ModuleOp"> {
  let summary = "Turn ml_program globals into util globals";
  let dependentDialects = ["passlens::util::UtilDialect"];
}

def ExpandScaffolding : Pass<"passlens-expand-scaffolding"> {
  let summary = "Spell the shorthands of test programs with constants and barriers";
  let description = [{
    `util.unfoldable_constant` becomes a constant behind a `util.optimization_barrier`, and a check
    against a constant becomes a check of two values.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "passlens::util::UtilDialect"];
}

def ResolveIndirectCalls : Pass<"passlens-resolve-indirect-calls", "mlir::ModuleOp"> {
  let summary = "Turn indirect calls with tensors into a choice among direct calls";
  let description = [{
    Later phases change the signature of a function that takes tensors, and must find all its calls.
    So a reference to such a function becomes its number among those of its type.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::scf::SCFDialect"];
}

def EmulateSmallFloats : Pass<"passlens-emulate-small-floats", "mlir::ModuleOp"> {
  let summary = "Store floats of 8 bits or fewer as integers, and compute on them in f32";
  let description = [{
    Few devices have types such as `f8E4M3FN` or `f4E2M1FN`. Each op now decodes its operands,
    computes in `f32`, and rounds its result to the nearest value of the small type.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::bufferization::BufferizationDialect",
                           "mlir::linalg::LinalgDialect", "mlir::tensor::TensorDialect"];
}

def BufferizeDeclarations : Pass<"passlens-bufferize-declarations", "mlir::ModuleOp"> {
  let summary = "Pass memrefs, not tensors, to functions that have no body";
  let description = [{
    Such a function is native code, like `printMemrefF32` or a custom call, and knows only memrefs.
  }];
  let dependentDialects = ["mlir::bufferization::BufferizationDialect",
                           "mlir::memref::MemRefDialect"];
}

def ElementwiseToLinalg : Pass<"passlens-elementwise-to-linalg"> {
  let summary = "Turn arith and math ops on tensors into linalg.generic";
  let description = [{
    Unlike upstream's pass, this keeps attributes such as `stream.affinity` on the new op, and
    leaves an `arith.select` between two whole tensors alone, as their shapes may differ.
  }];
  let dependentDialects = ["mlir::linalg::LinalgDialect", "mlir::tensor::TensorDialect"];
}

def Decompose : Pass<"passlens-decompose"> {
  let summary = "Break compound tensor ops into linalg ops, slices, reshapes and loops";
  let description = [{
    Covers softmax, pack, unpack, the Winograd transforms, pad, generate, splat, gather, scatter,
    concatenation along an inner dimension, parallel loops and masks on tensors, and
    bufferization's hints. It also spells out the rounding modes of `arith.truncf`.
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
  }];
}

def DetachOutputs : Pass<"passlens-detach-outputs"> {
  let summary = "Replace each `outs` tensor that is wholly overwritten by tensor.empty";
  let description = [{
    Such a tensor gives only its shape. Without the false dependence, more ops can be fused and
    buffers are freed sooner.
  }];
  let dependentDialects = ["mlir::tensor::TensorDialect"];
}
