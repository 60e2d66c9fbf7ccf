#ifndef PASSLENS_RT_TD
#define PASSLENS_RT_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Rt_Dialect : Dialect {
  let name = "rt";
  let cppNamespace = "::passlens::rt";
  let summary = "How compiled code talks to the runtime that called it";
  let description = [{
    A function that holds a context can call into the runtime, and hand it results and errors.
    `xla-rt-convert-to-entrypoint` makes these ops and `xla-rt-to-llvm` lowers them.
  }];
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Rt_KernelContext : TypeDef<Rt_Dialect, "KernelContext"> {
  let mnemonic = "kernel_context";
  let summary = "the runtime's state for one call of an entry point";
}

def Rt_Status : TypeDef<Rt_Dialect, "Status"> {
  let mnemonic = "status";
  let summary = "whether a custom call succeeded";
}

// The values are those of runtime::Expectation in core/runtime/Abi.h.
def Rt_Expectation : I32Enum<"Expectation", "what a check asks of each element", [
    I32EnumCase<"Equal", 0, "equal">, I32EnumCase<"Close", 1, "close">,
    I32EnumCase<"NonZero", 2, "nonzero">, I32EnumCase<"Zero", 3, "zero">]> {
  let cppNamespace = "::passlens::rt";
}

def Rt_ExpectationAttr : EnumAttr<Rt_Dialect, Rt_Expectation, "expect"> {
  let assemblyFormat = "`<` $value `>`";
}

class Rt_Op<string mnemonic, list<Trait> traits = []> : Op<Rt_Dialect, mnemonic, traits>;

def Rt_CustomCallOp : Rt_Op<"custom_call"> {
  let summary = "Call a function of the runtime";
  let description = [{
    Passes the arguments, and all attributes but `callee` and `direct`, to the function named
    `callee`. The runtime looks the name up at each call; a `direct` call is bound when the program
    is loaded. The first result is a status, which the printed type leaves out. The others are
    defined only if it is ok.

    ```mlir
    %status, %sum = rt.custom_call %ctx["sum"] (%m) {from = 1 : i32} : (memref<?xf32>) -> f32
    ```
  }];
  let arguments = (ins Rt_KernelContext:$ctx, StrAttr:$callee, UnitAttr:$direct,
                       Variadic<AnyType>:$inputs);
  let results = (outs Rt_Status:$status, Variadic<AnyType>:$outputs);
  let assemblyFormat = [{
    (`direct` $direct^)? $ctx `[` $callee `]` ` ` `(` $inputs `)` attr-dict
    `:` functional-type($inputs, $outputs)
  }];
  let hasVerifier = 1;
}

def Rt_IsOkOp : Rt_Op<"is_ok", [Pure]> {
  let summary = "Whether a status is a success";
  let arguments = (ins Rt_Status:$status);
  let results = (outs I1:$ok);
  let assemblyFormat = "$status attr-dict";
}

def Rt_SetOutputOp : Rt_Op<"set_output"> {
  let summary = "Hand one result of an entry point to the runtime";
  let arguments = (ins Rt_KernelContext:$ctx, ConfinedAttr<I64Attr, [IntNonNegative]>:$index,
                       AnyType:$value);
  let assemblyFormat = "$ctx `,` $index `,` $value attr-dict `:` type($value)";
}

def Rt_SetErrorOp : Rt_Op<"set_error"> {
  let summary = "Tell the runtime why the call has failed";
  let description = [{
    This is not a terminator: the function must still return. The first error is the one reported.
  }];
  let arguments = (ins Rt_KernelContext:$ctx, StrAttr:$error);
  let assemblyFormat = "$ctx `,` $error attr-dict";
}

#endif // PASSLENS_RT_TD
