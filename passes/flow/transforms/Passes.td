include "mlir/Pass/PassBase.td"

// Runs on a function, or on all those in a module.
class FunctionPass<string flag> : Pass<flag> {
  let dependentDialects = ["mlir::affine::AffineDialect", "mlir::arith::ArithDialect",
                           "mlir::bufferization::BufferizationDialect",
                           "mlir::complex::ComplexDialect", "mlir::linalg::LinalgDialect",
                           "mlir::memref::MemRefDialect", "mlir::tensor::TensorDialect",
                           "passlens::flow::FlowDialect"];
}

def SplitLongSums : FunctionPass<"passlens-flow-split-long-sums"> {
  let summary = "Add up long sums of floats in f32 and in blocks";
  let description = [{
    A sum of 1,024 or more f16 or bf16 terms is kept in f32. Where there are only a few sums, each
    of 16,384 terms or more, one kernel adds up blocks of them, and a second adds up the blocks.

    **Why:** A running sum loses the low bits of each new term as it grows. Blocks also spread the
    work over threads.

    **Look for:** An `f32` accumulator, or one reduction that has become two.
  }];
}

def FormDispatchRegions : FunctionPass<"passlens-flow-form-dispatch-regions"> {
  let summary = "Fuse tensor ops into the regions that will become kernels";
  let description = [{
    A region has one root, whose results are stored. A producer joins the region of its users if
    they read each of its elements once. A reduction over each row joins the op that uses it for that
    row, so a softmax is one region. Fills, broadcasts, transposes and slices cost nothing to repeat,
    and are copied into each region that uses them. Ops with different `stream.affinity` are kept
    apart.

    **Why:** Each kernel costs a launch, and a trip through memory for its result. Fused ops pass
    their values in registers.

    **Look for:** Which ops share a `flow.dispatch.region`. Each region becomes one kernel.
  }];
}

def IsolateDispatches : FunctionPass<"passlens-flow-isolate-dispatches"> {
  let summary = "Give each dispatch region explicit operands and bindings";
  let description = [{
    Each `flow.dispatch.region` becomes a `flow.dispatch.workgroups` that loads its tensors and
    stores its results. Scalar and splat constants are copied in. Tensors of `index` are passed as
    `i64`, and a complex number as its two parts.

    **Why:** A kernel runs on a device, where it can see only what it is given.

    **Look for:** Block arguments of type `!flow.dispatch.tensor`, marked `readonly` or `writeonly`.
  }];
}

def ConvertTensorToFlow : FunctionPass<"iree-dispatch-creation-convert-tensor-to-flow"> {
  let summary = "Turn the tensor ops outside dispatches into flow ops or slow copies";
  let description = [{
    A slice that is contiguous in memory becomes `flow.tensor.slice` or `flow.tensor.update`, and
    any other becomes a dispatch that copies it. Fills, reshapes, casts and element accesses become
    the matching flow ops. Slices of loads and of stores are then merged into those.

    **Why:** The host cannot compute on tensors. It can only ask a device to copy or fill a range of
    memory, or to run a kernel.

    **Look for:** Which slices become `flow.tensor.slice`, and which need a dispatch. The statistic
    counts those.
  }];
  let statistics = [
    Statistic<"numSlowCopyDispatches", "num-slow-copy-dispatches",
              "Dispatches made for slices that are not contiguous">
  ];
}

def ConvertToFlow : FunctionPass<"iree-flow-convert-to-flow"> {
  let summary = "Turn tensor ops into flow ops, where no dispatch is needed";
  let description = [{ Slices that are not contiguous stay as they are. }];
}

def TrimDispatches : FunctionPass<"passlens-flow-trim-dispatches"> {
  let summary = "Drop the operands of dispatches that are unused, repeated or constant";
  let description = [{
    **Why:** Each operand is passed at every launch, and a constant inside the kernel can be folded.

    **Look for:** A shorter list of operands on `flow.dispatch.workgroups`, and constants that move
    inside.
  }];
}

def OutlineDispatches : Pass<"passlens-flow-outline-dispatches", "mlir::ModuleOp"> {
  let summary = "Move each kernel into an executable of its own";
  let description = [{
    Each `flow.dispatch.workgroups` becomes a `flow.dispatch` of a `flow.executable`. The kernel is
    named after its function, its position, its main op and the type of its result.

    **Why:** From here on there are two programs: kernels, which are compiled for devices, and host
    code, which launches them.

    **Look for:** A `flow.executable` above the function, and one `flow.dispatch` where the kernel
    stood.
  }];
  let dependentDialects = ["mlir::func::FuncDialect", "passlens::flow::FlowDialect"];
}

def DeduplicateExecutables : Pass<"passlens-flow-deduplicate-executables", "mlir::ModuleOp"> {
  let summary = "Keep one of each set of executables that differ only in names and locations";
  let description = [{
    **Why:** A model's layers repeat, and equal kernels need compiling only once.

    **Look for:** Executables that vanish, and several `flow.dispatch` ops that now name the same
    one.
  }];
}

def BridgeHostOps : FunctionPass<"passlens-flow-bridge-host-ops"> {
  let summary = "Give buffers to the tensor ops that stay on the host";
  let description = [{
    A vector op on a tensor, or a linalg op that cannot be a kernel because it calls, prints
    or uses a memref, runs on memrefs instead.

    **Why:** Host code can read and write memory, but it has no form for a tensor.

    **Look for:** `bufferization.to_buffer` before such an op, and `bufferization.to_tensor` after
    it.
  }];
}

def VerifyFlow : Pass<"passlens-flow-verify", "mlir::ModuleOp"> {
  let summary = "Report each op and type that the later phases cannot compile";
  let description = [{
    **Why:** Here an error can still name the op that you wrote. Later it would be about generated
    code.

    **Look for:** Diagnostics. The IR never changes.
  }];
}
