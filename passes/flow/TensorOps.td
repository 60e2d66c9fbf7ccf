#ifndef PASSLENS_FLOW_TENSOR_OPS
#define PASSLENS_FLOW_TENSOR_OPS

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "passes/flow/FlowBase.td"

class Flow_ElementOf<string tensor, string element> : TypesMatchWith<
    element # " has the tensor's element type", tensor, element,
    "::llvm::cast<::mlir::ShapedType>($_self).getElementType()">;

def Flow_TensorSliceOp : Flow_ShapedOp<"tensor.slice", "getResultDims", [
    NoMemoryEffect, AttrSizedOperandSegments, AllElementTypesMatch<["source", "result"]>,
    AllRanksMatch<["source", "result"]>]> {
  let summary = "Copies a contiguous part out of a tensor";
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$source_dims,
                       Variadic<Index>:$start_indices, Variadic<Index>:$lengths,
                       Variadic<Index>:$result_dims);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = [{
    $source `[` $start_indices `for` $lengths `]` attr-dict `:`
    custom<SizedType>(type($source), $source_dims) `->`
    custom<SizedType>(type($result), $result_dims)
  }];
  let hasFolder = 1;
}

def Flow_TensorUpdateOp : Flow_ShapedOp<"tensor.update", "getTargetDims", [
    NoMemoryEffect, AttrSizedOperandSegments, AllTypesMatch<["target", "result"]>,
    AllElementTypesMatch<["update", "target"]>, AllRanksMatch<["update", "target"]>]> {
  let summary = "Overwrites a contiguous part of a tensor";
  let arguments = (ins AnyRankedTensor:$target, Variadic<Index>:$target_dims,
                       Variadic<Index>:$start_indices, AnyRankedTensor:$update,
                       Variadic<Index>:$update_dims);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = [{
    $update `,` $target `[` $start_indices `]` attr-dict `:`
    custom<SizedType>(type($update), $update_dims) `->`
    custom<TiedTarget>(ref($target), type($target), $target_dims)
  }];
  let hasFolder = 1;
}

class Flow_ViewOp<string mnemonic, list<Trait> traits = []> : Flow_ShapedOp<mnemonic,
    "getResultDims", !listconcat([Pure, AttrSizedOperandSegments], traits)> {
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$source_dims,
                       Variadic<Index>:$result_dims);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = [{
    $source attr-dict `:` custom<SizedType>(type($source), $source_dims) `->`
    custom<SizedType>(type($result), $result_dims)
  }];
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

def Flow_TensorReshapeOp : Flow_ViewOp<"tensor.reshape",
                                       [AllElementTypesMatch<["source", "result"]>]> {
  let summary = "The same elements in another shape";
}

def Flow_TensorBitcastOp : Flow_ViewOp<"tensor.bitcast"> {
  let summary = "The same bytes as another element type, and perhaps in another shape";
}

def Flow_TensorLoadOp : Flow_Op<"tensor.load", [
    NoMemoryEffect, AttrSizedOperandSegments, Flow_ElementOf<"source", "result">]> {
  let summary = "Reads one element on the host";
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$source_dims,
                       Variadic<Index>:$indices);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $source (`[` $indices^ `]`)? attr-dict `:` custom<SizedType>(type($source), $source_dims)
  }];
  let hasFolder = 1;
  let hasVerifier = 1;
}

def Flow_TensorStoreOp : Flow_ShapedOp<"tensor.store", "getTargetDims", [
    NoMemoryEffect, AttrSizedOperandSegments, AllTypesMatch<["target", "result"]>,
    Flow_ElementOf<"target", "value">]> {
  let summary = "Overwrites one element from the host";
  let arguments = (ins AnyType:$value, AnyRankedTensor:$target, Variadic<Index>:$target_dims,
                       Variadic<Index>:$indices);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = [{
    $value `,` $target (`[` $indices^ `]`)? attr-dict `:`
    custom<SizedType>(type($target), $target_dims)
  }];
  let hasFolder = 1;
}

def Flow_TensorSplatOp : Flow_ShapedOp<"tensor.splat", "getResultDims", [
    Pure, Flow_ElementOf<"result", "value">]> {
  let summary = "A tensor whose elements all have one value";
  let arguments = (ins AnyType:$value, Variadic<Index>:$result_dims);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$value attr-dict `:` custom<SizedType>(type($result), $result_dims)";
}

def Flow_TensorEmptyOp : Flow_ShapedOp<"tensor.empty", "getResultDims", [Pure]> {
  let summary = "A tensor with undefined elements";
  let arguments = (ins Variadic<Index>:$result_dims);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "attr-dict `:` custom<SizedType>(type($result), $result_dims)";
}

class Flow_IdentityOp<string mnemonic, dag more, string suffix> : Flow_ShapedOp<mnemonic,
    "getOperandDims", [Pure, AllTypesMatch<["operand", "result"]>]> {
  let arguments = !con((ins AnyRankedTensor:$operand, Variadic<Index>:$operand_dims), more);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat =
      "$operand attr-dict `:` custom<SizedType>(type($operand), $operand_dims) " # suffix;
}

def Flow_TensorTieShapeOp : Flow_IdentityOp<"tensor.tie_shape", (ins), ""> {
  let summary = "States the dynamic extents of a tensor";
}

def Flow_TensorTransferOp : Flow_IdentityOp<"tensor.transfer", (ins AnyAttr:$target),
                                            "`to` $target"> {
  let summary = "The same tensor on another device";
}

def Flow_TensorBarrierOp : Flow_IdentityOp<"tensor.barrier", (ins AnyAttr:$target),
                                           "`on` $target"> {
  let summary = "Pins a tensor to a device";
}

def Flow_TensorDynamicConstantOp : Flow_Op<"tensor.dynamic_constant"> {
  let summary = "A constant whose elements and shape no pass may see";
  let arguments = (ins ElementsAttr:$value);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "attr-dict $value `->` type($result)";
  let hasVerifier = 1;
}

#endif
