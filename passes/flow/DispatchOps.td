#ifndef PASSLENS_FLOW_DISPATCH_OPS
#define PASSLENS_FLOW_DISPATCH_OPS

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"
include "passes/flow/FlowBase.td"

def Flow_DispatchRegionOp : Flow_ShapedOp<"dispatch.region", "getResultDims", [
    RecursiveMemoryEffects, AttrSizedOperandSegments]> {
  let summary = "Ops that will become one kernel";
  let description = [{ The body may use any value from above. }];
  let arguments = (ins Variadic<Index>:$result_dims, Variadic<Index>:$workload);
  let results = (outs Variadic<AnyRankedTensor>:$results);
  let regions = (region SizedRegion<1>:$body, MaxSizedRegion<1>:$workgroup_count);
  let assemblyFormat = [{
    (`` `[` $workload^ `]`)? `->` ` ` `(` custom<SizedResults>(type($results), $result_dims) `)`
    attr-dict-with-keyword $body `` custom<CountRegion>($workgroup_count)
  }];
}

// What a dispatch passes to its kernel, and gets back.
defvar Flow_DispatchOperands = (ins Variadic<Index>:$workload, Variadic<AnyType>:$arguments,
    Variadic<Index>:$argument_dims, Variadic<Index>:$result_dims,
    OptionalAttr<DenseI64ArrayAttr>:$tied_operands);
defvar Flow_DispatchSignature = [{
  custom<SizedSignature>(ref($arguments), type($arguments), $argument_dims, type($results),
                         $result_dims, $tied_operands)
}];

def Flow_DispatchWorkgroupsOp : Flow_ShapedOp<"dispatch.workgroups", "getResultDims", [
    NoMemoryEffect, AttrSizedOperandSegments, IsolatedFromAbove, AffineScope]> {
  let summary = "A kernel, written in place, and its dispatch";
  let description = [{
    The body takes each scalar argument, a binding for each tensor argument, and then a
    `writeonly` binding for each result that is not tied.
  }];
  let arguments = Flow_DispatchOperands;
  let results = (outs Variadic<AnyRankedTensor>:$results);
  let regions = (region MinSizedRegion<1>:$body, MaxSizedRegion<1>:$workgroup_count);
  let assemblyFormat = !strconcat(
      "(`` `[` $workload^ `]`)? `` `(` $arguments `)` `:`", Flow_DispatchSignature,
      "attr-dict-with-keyword `=` custom<KernelBody>($body)",
      "`` custom<CountRegion>($workgroup_count)");
}

def Flow_ReturnOp : Flow_Op<"return", [
    Pure, ReturnLike, Terminator, ParentOneOf<["DispatchRegionOp", "DispatchWorkgroupsOp"]>]> {
  let summary = "Ends a region of a dispatch";
  let arguments = (ins Variadic<AnyType>:$operands);
  let builders = [OpBuilder<(ins), [{ /* no operands */ }]>];
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

def Flow_DispatchOp : Flow_ShapedOp<"dispatch", "getResultDims", [
    NoMemoryEffect, AttrSizedOperandSegments, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Runs the kernel `@executable::@export`";
  let description = [{ The kernel's parameters are those of a flow.dispatch.workgroups body. }];
  let arguments = !con((ins SymbolRefAttr:$entry_point), Flow_DispatchOperands);
  let results = (outs Variadic<AnyRankedTensor>:$results);
  let assemblyFormat = !strconcat(
      "$entry_point (`` `[` $workload^ `]`)? `` `(` $arguments `)` attr-dict `:`",
      Flow_DispatchSignature);
}

def Flow_ExecutableOp : Flow_Op<"executable", [
    IsolatedFromAbove, NoTerminator, SingleBlock, Symbol, SymbolTable]> {
  let summary = "Exports, and one module that holds their kernels";
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "custom<Visibility>($sym_visibility) $sym_name attr-dict-with-keyword $region";
  let extraClassDeclaration = [{
    ::mlir::ModuleOp getInnerModule() { return *getOps<::mlir::ModuleOp>().begin(); }
  }];
  let hasVerifier = 1;
}

def Flow_ExecutableExportOp : Flow_Op<"executable.export", [HasParent<"ExecutableOp">, Symbol]> {
  let summary = "Makes the kernel of the same name available to dispatches";
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let assemblyFormat = "custom<Visibility>($sym_visibility) $sym_name attr-dict-with-keyword";
}

class Flow_WorkgroupOp<string name, string what> : Flow_Op<"dispatch.workgroup." # name, [Pure]> {
  let summary = what # ", along one of three axes";
  let arguments = (ins ConfinedAttr<IndexAttr, [IntNonNegative, IntMaxValue<2>]>:$dimension);
  let results = (outs Index:$result);
  let assemblyFormat = "`[` $dimension `]` attr-dict `:` type($result)";
}

def Flow_DispatchWorkgroupIdOp : Flow_WorkgroupOp<"id", "This workgroup's position">;
def Flow_DispatchWorkgroupCountOp : Flow_WorkgroupOp<"count", "The number of workgroups">;
def Flow_DispatchWorkgroupSizeOp : Flow_WorkgroupOp<"size", "The size of a workgroup">;

defvar Flow_Window = (ins Variadic<Index>:$offsets, Variadic<Index>:$sizes,
    Variadic<Index>:$strides, DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
    DenseI64ArrayAttr:$static_strides);
defvar Flow_WindowFormat = [{
  `,` `offsets` `=` custom<DynamicIndexList>($offsets, $static_offsets)
  `,` `sizes` `=` custom<DynamicIndexList>($sizes, $static_sizes)
  `,` `strides` `=` custom<DynamicIndexList>($strides, $static_strides) attr-dict `:`
}];
defvar Flow_MixedWindow = (ins "::llvm::ArrayRef<::mlir::OpFoldResult>":$offsets,
    "::llvm::ArrayRef<::mlir::OpFoldResult>":$sizes,
    "::llvm::ArrayRef<::mlir::OpFoldResult>":$strides);

class Flow_AccessOp<string mnemonic, string binding, int position, list<Trait> traits> :
    Flow_Op<"dispatch.tensor." # mnemonic,
            !listconcat([AttrSizedOperandSegments, OffsetSizeAndStrideOpInterface], traits)> {
  let extraClassDeclaration = [{
    static unsigned getOffsetSizeAndStrideStartOperandIndex() { return }] # position # [{ + 1; }
    std::array<unsigned, 3> getArrayAttrMaxRanks() {
      unsigned rank = get}] # binding # [{().getType().getTensorType().getRank();
      return {rank, rank, rank};
    }
    /// Whether the window is known to be the whole binding, with no dimension dropped.
    bool isWhole();
  }];
  let hasVerifier = 1;
}

def Flow_DispatchTensorLoadOp : Flow_AccessOp<"load", "Source", 0, [
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
    DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface, ["reifyResultShapes"]>]> {
  let summary = "Reads a window of a binding, and may drop unit dimensions";
  let arguments = !con((ins Flow_DispatchTensorType:$source), Flow_Window,
                       (ins Variadic<Index>:$source_dims));
  let results = (outs AnyRankedTensor:$result);
  let builders = [
    // Loads the whole binding.
    OpBuilder<(ins "::mlir::Value":$source, "::mlir::ValueRange":$sourceDims)>,
    OpBuilder<!con((ins "::mlir::RankedTensorType":$type, "::mlir::Value":$source,
                        "::mlir::ValueRange":$sourceDims), Flow_MixedWindow)>
  ];
  let assemblyFormat = !strconcat(
      "$source", Flow_WindowFormat,
      "custom<Binding>(type($source), $source_dims) `->` type($result)");
}

def Flow_DispatchTensorStoreOp : Flow_AccessOp<"store", "Target", 1, [MemoryEffects<[MemWrite]>]> {
  let summary = "Writes a window of a binding; the value may lack its unit dimensions";
  let arguments = !con((ins AnyRankedTensor:$value, Flow_DispatchTensorType:$target), Flow_Window,
                       (ins Variadic<Index>:$target_dims));
  let builders = [
    // Stores the whole binding.
    OpBuilder<(ins "::mlir::Value":$value, "::mlir::Value":$target,
                   "::mlir::ValueRange":$targetDims)>,
    OpBuilder<!con((ins "::mlir::Value":$value, "::mlir::Value":$target,
                        "::mlir::ValueRange":$targetDims), Flow_MixedWindow)>
  ];
  let assemblyFormat = !strconcat(
      "$value `,` $target", Flow_WindowFormat,
      "type($value) `->` custom<Binding>(type($target), $target_dims)");
}

#endif
