#ifndef PASSLENS_UTIL
#define PASSLENS_UTIL

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Util_Dialect : Dialect {
  let name = "util";
  let cppNamespace = "::passlens::util";
  let summary = "Globals, initializers, functions and optimization barriers";
  let useDefaultAttributePrinterParser = 1;
}

def Util_InlineNeverAttr : AttrDef<Util_Dialect, "InlineNever"> {
  let mnemonic = "inline.never";
  let summary = "As a function's `inlining_policy`, keeps the function from being inlined";
}

class Util_Op<string mnemonic, list<Trait> traits = []> : Op<Util_Dialect, mnemonic, traits>;

def Util_GlobalOp : Util_Op<"global", [Symbol]> {
  let summary = "A value that outlives calls";
  let description = [{
    Only initializers may store to a global that is not `mutable`.

    ```mlir
    util.global private @weights = dense<1.0> : tensor<4xf32>
    util.global private mutable @calls : i32
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
                       TypeAttr:$type, UnitAttr:$is_mutable,
                       OptionalAttr<TypedAttrInterface>:$initial_value);
  let builders = [
    // The global is private.
    OpBuilder<(ins "::llvm::StringRef":$name, "bool":$isMutable, "::mlir::Type":$type,
                   CArg<"::mlir::TypedAttr", "{}">:$initialValue), [{
      build($_builder, $_state, name, $_builder.getStringAttr("private"), type, isMutable,
            initialValue);
    }]>
  ];
  let assemblyFormat = [{
    custom<Visibility>($sym_visibility) (`mutable` $is_mutable^)? $sym_name attr-dict
    `` custom<GlobalValue>($type, $initial_value)
  }];
  let hasVerifier = 1;
}

def Util_GlobalLoadOp : Util_Op<"global.load", [
    DeclareOpInterfaceMethods<SymbolUserOpInterface>,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "Reads a global";
  let description = [{ `immutable` promises that the global has its final value by now. }];
  let arguments = (ins FlatSymbolRefAttr:$global, UnitAttr:$is_immutable);
  let results = (outs AnyType:$result);
  let assemblyFormat = "(`immutable` $is_immutable^)? $global attr-dict `:` type($result)";
}

def Util_GlobalStoreOp : Util_Op<"global.store", [
    DeclareOpInterfaceMethods<SymbolUserOpInterface>, MemoryEffects<[MemWrite]>]> {
  let summary = "Writes a global";
  let arguments = (ins AnyType:$value, FlatSymbolRefAttr:$global);
  let assemblyFormat = "$value `,` $global attr-dict `:` type($value)";
}

class Util_FunctionOp<string mnemonic, code declarations> : Util_Op<mnemonic, [
    AffineScope, AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove]> {
  let extraClassDeclaration = [{
    ::mlir::Region *getCallableRegion() { return getBody().empty() ? nullptr : &getBody(); }
    ::llvm::ArrayRef<::mlir::Type> getArgumentTypes() { return getFunctionType().getInputs(); }
    ::llvm::ArrayRef<::mlir::Type> getResultTypes() { return getFunctionType().getResults(); }
  }] # declarations;
  let hasCustomAssemblyFormat = 1;
}

def Util_FuncOp : Util_FunctionOp<"func", [{
    bool isDeclaration() { return isExternal(); }
  }]> {
  let summary = "A function, as IREE spells it";
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
}

def Util_InitializerOp : Util_FunctionOp<"initializer", [{
    bool isOptionalSymbol() { return true; }
  }]> {
  let summary = "Code that runs once, in module order, before any entry point";
  let description = [{ It is function-like, but has no name. }];
  let arguments = (ins TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region MinSizedRegion<1>:$body);
  let builders = [
    // Follow with addEntryBlock().
    OpBuilder<(ins), [{
      build($_builder, $_state, $_builder.getFunctionType({}, {}), nullptr, nullptr);
    }]>
  ];
  let hasVerifier = 1;
}

def Util_CallOp : Util_Op<"call", [
    CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Calls a function";
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>:$results);
  let extraClassDeclaration = [{
    operand_range getArgOperands() { return getOperands(); }
    ::mlir::MutableOperandRange getArgOperandsMutable() { return getOperandsMutable(); }
    ::mlir::CallInterfaceCallable getCallableForCallee() { return getCalleeAttr(); }
    void setCalleeFromCallable(::mlir::CallInterfaceCallable callee) {
      setCalleeAttr(
          ::llvm::cast<::mlir::FlatSymbolRefAttr>(::llvm::cast<::mlir::SymbolRefAttr>(callee)));
    }
  }];
  let assemblyFormat = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, $results)";
}

def Util_ReturnOp : Util_Op<"return", [
    Pure, ReturnLike, Terminator, ParentOneOf<["FuncOp", "InitializerOp"]>]> {
  let summary = "Returns from a util.func or an initializer";
  let arguments = (ins Variadic<AnyType>:$operands);
  let builders = [OpBuilder<(ins), [{ /* no operands */ }]>];
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

def Util_UnreachableOp : Util_Op<"unreachable", [Terminator]> {
  let summary = "Ends a block that must never run";
  let arguments = (ins OptionalAttr<StrAttr>:$message);
  let assemblyFormat = "($message^)? attr-dict";
}

def Util_UnfoldableConstantOp : Util_Op<"unfoldable_constant"> {
  let summary = "A constant that no pass may see through";
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict custom<TypedValue>($value, type($result))";
  let hasVerifier = 1;
}

def Util_OptimizationBarrierOp : Util_Op<"optimization_barrier"> {
  let summary = "The identity, which no pass may see through";
  let arguments = (ins Variadic<AnyType>:$operands);
  let results = (outs Variadic<AnyType>:$results);
  let builders = [
    OpBuilder<(ins "::mlir::ValueRange":$operands), [{
      build($_builder, $_state, operands.getTypes(), operands);
    }]>
  ];
  let assemblyFormat = [{
    attr-dict ($operands^ `:` type($operands))? `` custom<SameTypes>(ref(type($operands)), type($results))
  }];
  let hasVerifier = 1;
}

#endif
