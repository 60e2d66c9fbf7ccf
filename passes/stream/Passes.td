include "mlir/Pass/PassBase.td"

def InitializeGlobalsPass : Pass<"passlens-stream-initialize-globals", "mlir::ModuleOp"> {
  let summary = "Store the initial value of each tensor global from an initializer";
  let description = [{
    A global without an initial value starts as zeros, and its dynamic extents as 0.

    **Why:** A tensor needs a device to hold it, so it is made when the program starts.

    **Look for:** A `util.initializer` that stores the value which the global had.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "passlens::flow::FlowDialect"];
}

def ViewInLoopsPass : Pass<"passlens-stream-view-in-loops", "mlir::ModuleOp"> {
  let summary = "Let loops that read and write single elements work on a memref";
  let description = [{
    A loop that only loads and stores elements of a tensor gets one host view of it, made before the
    loop, and stops carrying the tensor.

    **Why:** Each `flow.tensor.load` or `.store` is a trip to the device.

    **Look for:** `memref.load` and `memref.store` in the loop, and one `iter_args` entry fewer.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::bufferization::BufferizationDialect",
    "mlir::cf::ControlFlowDialect", "mlir::memref::MemRefDialect"
  ];
}

def PlaceOpsPass : Pass<"passlens-stream-place-ops", "mlir::ModuleOp"> {
  let summary = "Choose a device for each op that makes a tensor, and record why";
  let description = [{
    An op keeps its own affinity or that of an op around it. Otherwise it follows its operands, the
    one that it updates first. An op that reads no tensor follows its first user. All else goes to
    the default device.

    **Why:** Moving a tensor between devices often costs more than computing on it, so work goes
    where its data is.

    **Look for:** `stream.affinity`, which is the answer, and `stream.reasons`, which is the cause.
    The Devices panel shows both.
  }];
}

def InsertTransfersPass : Pass<"passlens-stream-insert-transfers", "mlir::ModuleOp"> {
  let summary = "Move each tensor to the other devices that use it";
  let description = [{
    Inserts one `flow.tensor.transfer` for each tensor and device that needs it, before the first
    use and outside loops that only read it. The arguments of a public function arrive in the CPU's
    memory, so they are transferred too if their device may be another.

    **Why:** A kernel can read only the memory of its own device.

    **Look for:** Each new `flow.tensor.transfer`. With one device, the CPU, there is none.
  }];
  let dependentDialects = ["passlens::flow::FlowDialect"];
}

def FlattenControlFlowPass : Pass<"passlens-stream-flatten-control-flow", "mlir::ModuleOp"> {
  let summary = "Turn loops and conditionals that carry tensors into branches";
  let description = [{
    Loops that carry no tensors stay as they are.

    **Why:** Tensors then pass only through block arguments, so each path can free or reuse them on
    its own.

    **Look for:** `scf.for` and `scf.if` becoming blocks joined by `cf.br` and `cf.cond_br`. The
    Graph panel draws them.
  }];
  let dependentDialects = ["mlir::arith::ArithDialect", "mlir::cf::ControlFlowDialect"];
}

def ConvertTensorsPass : Pass<"passlens-stream-convert-tensors", "mlir::ModuleOp"> {
  let summary = "Turn each tensor into a resource of bytes and its dynamic extents";
  let description = [{
    Indices become byte offsets, behind assertions that they are in range. Reshapes disappear.
    Kernels take `!stream.binding`s, and host code sees a resource through `stream.resource.map`.

    **Why:** To allocate, copy and free, the host needs sizes and not shapes.

    **Look for:** `!stream.resource` in the place of `tensor` in host code, with its size in bytes
    between braces.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::cf::ControlFlowDialect", "mlir::linalg::LinalgDialect",
    "mlir::memref::MemRefDialect", "passlens::stream::StreamDialect"
  ];
}

def SinkAllocationsPass : Pass<"passlens-stream-sink-allocations", "mlir::ModuleOp"> {
  let summary = "Make empty and splat resources as late as possible";
  let description = [{
    Each moves down to its first use. An op that overwrites a shared one gets its own, since
    making it again costs less than copying it.

    **Why:** Memory that is taken late is held for less time, which lowers the peak.

    **Look for:** Ops that moved down, and a splat that now stands twice.
  }];
}

def MaterializeBuiltinsPass : Pass<"iree-stream-materialize-builtins", "mlir::ModuleOp"> {
  let summary = "Run 64-bit splats and fills as kernels";
  let description = [{
    Each `stream.builtin.*` op becomes a dispatch of a small executable, which is added to the
    module once.

    **Why:** Devices fill memory with patterns of at most 32 bits.

    **Look for:** A new `stream.executable`, and a `stream.async.dispatch` of it.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::func::FuncDialect", "mlir::linalg::LinalgDialect",
    "mlir::tensor::TensorDialect", "passlens::stream::StreamDialect"
  ];
}

def CopyOnWritePass : Pass<"passlens-stream-copy-on-write", "mlir::ModuleOp"> {
  let summary = "Let each tied op write in place, into storage that nothing else sees";
  let description = [{
    Puts `stream.resource.make_writable` before a write, unless the target was just made for it.
    At run time that copies only if the resource is still needed, constant, or the caller's.

    **Why:** A tensor is a value that never changes, but a buffer is overwritten. Another reader
    must not see that.

    **Look for:** `stream.resource.make_writable` before updates and fills.
  }];
}

def CountReferencesPass : Pass<"passlens-stream-count-references", "mlir::ModuleOp"> {
  let summary = "Free each resource after its last use";
  let description = [{
    Each resource value holds one reference. Calls, returns, branches, global stores and in-place
    writes take it over. The pass retains a value that is needed after such a use, and releases one
    where it dies: after an op, or on a branch.

    **Why:** Nothing else frees memory, and the sooner it is freed the sooner it can be used again.

    **Look for:** `stream.resource.release` after last uses, and `stream.resource.retain` where a
    value goes two ways.
  }];
  let dependentDialects = ["mlir::cf::ControlFlowDialect", "passlens::stream::StreamDialect"];
}

def UpdateGlobalsInPlacePass : Pass<"passlens-stream-update-globals-in-place", "mlir::ModuleOp"> {
  let summary = "Write into a global's storage when the global is about to be replaced";
  let description = [{
    The pass lends the global's reference to `make_writable`, and gives the global the result
    straight away. It expects counted references.

    **Why:** In `load; make_writable; store`, the global's own reference would force a copy.

    **Look for:** A `util.global.store` directly after `stream.resource.make_writable`.
  }];
}
