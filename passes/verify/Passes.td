include "mlir/Pass/PassBase.td"

def AddReferences : Pass<"passlens-add-references", "mlir::ModuleOp"> {
  let summary = "Give each dispatch a plain CPU kernel to be compared with";
  let description = [{
    `passlens verify` runs this after the stream phase. A copy of each kernel is lowered to the LLVM
    dialect at once, by upstream's bufferization and loops, so that no later pass can spoil it. A
    call before each dispatch hands the runtime that copy, the tensors' types and the place in the
    source.
  }];
}

def LocateDispatches : Pass<"passlens-locate-dispatches", "mlir::ModuleOp"> {
  let summary = "Give each dispatch the locations of all that it computes";
  let description = [{
    `passlens verify` runs this before equal kernels are merged, after which a kernel's own
    locations are those of only one of its dispatches. A reduction's comes first.
  }];
}
