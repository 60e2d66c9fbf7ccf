include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "passes/hal/HalAttrs.td"

class Hal_Op<string mnemonic, list<Trait> traits = []> : Op<Hal_Dialect, mnemonic, traits>;

//===----------------------------------------------------------------------===//
// Devices
//===----------------------------------------------------------------------===//

def Hal_DeviceFindOp : Hal_Op<"device.find", [Pure]> {
  let summary = "Finds match number `ordinal` among the devices with an id, or null";
  let description = [{
    A device matches if it loads one of `formats`, or if that list is empty.
  }];
  let arguments = (ins StrAttr:$id, ConfinedAttr<I64Attr, [IntNonNegative]>:$ordinal,
                       StrArrayAttr:$formats);
  let results = (outs Hal_Device:$result);
  let assemblyFormat = [{
    $id `ordinal` `(` $ordinal `)` `formats` `(` $formats `)` attr-dict `:` qualified(type($result))
  }];
}

def Hal_DeviceGetOp : Hal_Op<"device.get", [Pure]> {
  let summary = "Returns the runtime's device number `index`, or null";
  let arguments = (ins Index:$index);
  let results = (outs Hal_Device:$result);
  let assemblyFormat = "$index attr-dict `:` qualified(type($result))";
}

def Hal_DeviceIsPresentOp : Hal_Op<"device.is_present", [Pure]> {
  let summary = "Tells whether a device is not null";
  let arguments = (ins Hal_Device:$device);
  let results = (outs I1:$result);
  let assemblyFormat = "$device attr-dict";
}

def Hal_DeviceRequireOp : Hal_Op<"device.require"> {
  let summary = "Stops the program, naming what was `wanted`, if a device is null";
  let arguments = (ins Hal_Device:$device, StrAttr:$wanted);
  let assemblyFormat = "$device `,` $wanted attr-dict";
}

def Hal_DeviceMatchIdOp : Hal_Op<"device.match.id", [Pure]> {
  let summary = "Tells whether a glob of `*` and `?` covers the whole device id";
  let arguments = (ins Hal_Device:$device, StrAttr:$pattern);
  let results = (outs I1:$result);
  let assemblyFormat = [{
    $device `,` `pattern` `=` `[` $pattern `]` attr-dict `:` functional-type($device, $result)
  }];
}

def Hal_DeviceSwitchOp : Hal_Op<"device.switch", [IsolatedFromAbove, RecursiveMemoryEffects]> {
  let summary = "Runs the first case whose condition holds for a device";
  let description = [{
    `captures` holds the arguments of all cases, in case order. If no condition holds, a switch
    without results does nothing, and one with results stops the program.

    ```mlir
    %r = hal.device.switch(%device : !hal.device) -> f32
      #hal.device.match.id<"gpu*">(%a = %x : f32) { hal.return %a : f32 },
      #hal.match.always(%b = %y : f32) { hal.return %b : f32 }
    ```
  }];
  let arguments = (ins Hal_Device:$device, Variadic<AnyType>:$captures, ArrayAttr:$conditions);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region VariadicRegion<MinSizedRegion<1>>:$cases);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    mlir::OperandRange getCaseCaptures(unsigned index);
  }];
}

def Hal_ReturnOp : Hal_Op<"return", [Pure, Terminator, HasParent<"DeviceSwitchOp">]> {
  let summary = "Ends a case of hal.device.switch";
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let hasVerifier = 1;
}

def Hal_DeviceDispatchOp : Hal_Op<"device.dispatch", [
    AttrSizedOperandSegments, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Runs `@executable::@variant::@export` on a device, to its end";
  let description = [{
    Scalars and bindings pair up with the kernel's parameters separately, each in order.
    Until a variant has been chosen, the entry point is `@executable::@export`.
  }];
  let arguments = (ins Hal_Device:$device, SymbolRefAttr:$entry_point,
                       Variadic<AnyTypeOf<[AnyInteger, Index, AnyFloat]>>:$scalars,
                       Variadic<Hal_Buffer>:$bindings);
  let assemblyFormat = [{
    $device `,` $entry_point `(` ($scalars^ `:` type($scalars))? `)`
    `bindings` `(` $bindings `)` attr-dict
  }];
}

//===----------------------------------------------------------------------===//
// Buffers. Offsets and lengths are in bytes, and each result holds one reference.
//===----------------------------------------------------------------------===//

def Hal_BufferAllocateOp : Hal_Op<"buffer.allocate"> {
  let summary = "Allocates a buffer with undefined contents";
  let arguments = (ins Hal_Device:$device, Index:$size);
  let results = (outs Hal_Buffer:$result);
  let assemblyFormat = "$device `,` $size attr-dict";
}

def Hal_BufferConstantOp : Hal_Op<"buffer.constant"> {
  let summary = "Makes an immutable buffer of data that is part of the program";
  let arguments = (ins Hal_Device:$device, ElementsAttr:$value);
  let results = (outs Hal_Buffer:$result);
  let assemblyFormat = "$device `,` $value attr-dict";
}

def Hal_BufferRetainOp : Hal_Op<"buffer.retain"> {
  let summary = "Adds a reference to a buffer, unless it is null";
  let arguments = (ins Hal_Buffer:$buffer);
  let assemblyFormat = "$buffer attr-dict";
}

def Hal_BufferReleaseOp : Hal_Op<"buffer.release"> {
  let summary = "Drops a reference to a buffer, unless it is null; the last one frees it";
  let arguments = (ins Hal_Buffer:$buffer);
  let assemblyFormat = "$buffer attr-dict";
}

def Hal_BufferMakeWritableOp : Hal_Op<"buffer.make_writable"> {
  let summary = "Trades a reference for the only reference to a mutable buffer";
  let description = [{
    The result is the operand itself if it is mutable and has no other reference, else a copy.
  }];
  let arguments = (ins Hal_Buffer:$buffer);
  let results = (outs Hal_Buffer:$result);
  let assemblyFormat = "$buffer attr-dict";
}

def Hal_BufferFillOp : Hal_Op<"buffer.fill"> {
  let summary = "Repeats a pattern of 8, 16 or 32 bits over a range";
  let arguments = (ins AnyTypeOf<[I8, I16, I32]>:$pattern, Hal_Buffer:$target, Index:$offset,
                       Index:$length);
  let assemblyFormat = [{
    $pattern `,` $target `[` $offset `for` $length `]` attr-dict `:` type($pattern)
  }];
}

def Hal_BufferCopyOp : Hal_Op<"buffer.copy"> {
  let summary = "Copies a range from one buffer to another";
  let arguments = (ins Hal_Buffer:$source, Index:$source_offset, Hal_Buffer:$target,
                       Index:$target_offset, Index:$length);
  let assemblyFormat = [{
    $source `[` $source_offset `]` `to` $target `[` $target_offset `]` `for` $length attr-dict
  }];
}

def Hal_BufferTransferOp : Hal_Op<"buffer.transfer"> {
  let summary = "Returns a new reference to the same contents on a device";
  let description = [{
    The operand keeps its reference. The result may be the same buffer.
  }];
  let arguments = (ins Hal_Buffer:$buffer, Hal_Device:$device);
  let results = (outs Hal_Buffer:$result);
  let assemblyFormat = "$buffer `to` $device attr-dict";
}

def Hal_BufferMapOp : Hal_Op<"buffer.map"> {
  let summary = "Gives the host a row-major view, valid while the buffer is referenced";
  let arguments = (ins Hal_Buffer:$buffer, Index:$offset, Variadic<Index>:$dynamic_sizes);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$buffer `[` $offset `]` (`(` $dynamic_sizes^ `)`)? attr-dict `:` type($result)";
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Executables
//===----------------------------------------------------------------------===//

class Hal_ContainerOp<string mnemonic, list<Trait> traits = []>
    : Hal_Op<mnemonic, traits # [IsolatedFromAbove, NoRegionArguments, NoTerminator, SingleBlock,
                                 Symbol, SymbolTable]> {
  let regions = (region SizedRegion<1>:$body_region);
}

def Hal_ExecutableOp : Hal_ContainerOp<"executable"> {
  let summary = "The same kernels, in one variant for each target";
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let assemblyFormat = [{
    custom<Visibility>($sym_visibility) $sym_name attr-dict-with-keyword $body_region
  }];
}

def Hal_ExecutableVariantOp : Hal_ContainerOp<"executable.variant", [HasParent<"ExecutableOp">]> {
  let summary = "Exports and the module that holds their code, for one target";
  let arguments = (ins SymbolNameAttr:$sym_name, Hal_ExecutableTargetAttr:$target,
                       OptionalAttr<StrAttr>:$sym_visibility);
  let assemblyFormat = [{
    custom<Visibility>($sym_visibility) $sym_name `target` `(` qualified($target) `)`
    attr-dict-with-keyword $body_region
  }];
  let extraClassDeclaration = [{
    /// Null if the variant has no code.
    mlir::ModuleOp getInnerModule();
  }];
}

def Hal_ExecutableExportOp : Hal_Op<"executable.export", [
    HasParent<"ExecutableVariantOp">, Symbol]> {
  let summary = "Makes the function of the same name available for dispatch";
  let description = [{
    `workgroups` is the most groups that the runtime may split one dispatch into.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
                       OptionalAttr<ConfinedAttr<I64Attr, [IntPositive]>>:$workgroups);
  let assemblyFormat = "custom<Visibility>($sym_visibility) $sym_name attr-dict-with-keyword";
}
