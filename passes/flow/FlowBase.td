#ifndef PASSLENS_FLOW_BASE
#define PASSLENS_FLOW_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Flow_Dialect : Dialect {
  let name = "flow";
  let cppNamespace = "::passlens::flow";
  let summary = "Tensors that flow between dispatches";
  let description = [{
    Host code moves whole tensors and contiguous parts of them; all arithmetic is in dispatches.
    Every op lists the run-time extents of its tensors, so that the host can size their buffers.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect"];
  let useDefaultTypePrinterParser = 1;
  let hasConstantMaterializer = 1;
}

def Flow_DispatchTensorType : TypeDef<Flow_Dialect, "DispatchTensor"> {
  let mnemonic = "dispatch.tensor";
  let summary = "A tensor bound to a kernel, as `!flow.dispatch.tensor<readonly:tensor<?xf32>>`";
  let parameters = (ins "Access":$access, "::mlir::RankedTensorType":$tensorType);
  let builders = [
    TypeBuilderWithInferredContext<(ins "Access":$access, "::mlir::RankedTensorType":$tensorType), [{
      return $_get(tensorType.getContext(), access, tensorType);
    }]>
  ];
  let hasCustomAssemblyFormat = 1;
}

class Flow_Op<string mnemonic, list<Trait> traits = []> : Op<Flow_Dialect, mnemonic, traits>;

// An op whose accessor `extents` gives the dynamic extents of its results.
class Flow_ShapedOp<string mnemonic, string extents, list<Trait> traits> : Flow_Op<mnemonic,
    !listconcat(traits, [DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface,
                                                   ["reifyResultShapes"]>])> {
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::reifyResultShapes(
        ::mlir::OpBuilder &, ::mlir::ReifiedRankedShapedTypeDims &shapes) {
      return ::passlens::util::reifyFromExtents(*this, }] # extents # [{(), shapes);
    }
  }];
  let hasVerifier = 1;
}

#endif
