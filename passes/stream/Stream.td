include "mlir/IR/EnumAttr.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "passes/flow/FlowBase.td"
include "passes/hal/HalAttrs.td"
include "passes/util/UtilBase.td"

def Stream_Dialect : Dialect {
  let name = "stream";
  let cppNamespace = "::passlens::stream";
  let summary = "Untyped resources, and the work on them that each device does";
  let description = [{
    A resource is a value, like the tensor it came from, but has only a size. Sizes, offsets and
    lengths are in bytes. `on(#affinity)` says which device runs an op and holds its results.
  }];
  let dependentDialects = ["::passlens::flow::FlowDialect", "::passlens::hal::HalDialect"];
  let useDefaultTypePrinterParser = 1;
  let hasConstantMaterializer = 1;
}

def Stream_ResourceType : TypeDef<Stream_Dialect, "Resource", [Util_ByteSized]> {
  let mnemonic = "resource";
  let summary = "a resource";
  let parameters = (ins "Lifetime":$lifetime);
  let hasCustomAssemblyFormat = 1;
}

def Stream_DeviceResource : ConfinedType<Stream_ResourceType, [CPred<[{
      ::llvm::cast<::passlens::stream::ResourceType>($_self).getLifetime() !=
          ::passlens::stream::Lifetime::Staging
    }]>],
    "a resource that is not staging", "::passlens::stream::ResourceType">;

def Stream_BindingType : TypeDef<Stream_Dialect, "Binding"> {
  let mnemonic = "binding";
  let summary = "a resource, as a kernel sees it";
}

class Stream_Op<string mnemonic, list<Trait> traits = []> : Op<Stream_Dialect, mnemonic, traits>;

// An op that runs on a device.
class Stream_PlacedOp<string mnemonic, dag operands, string format, list<Trait> traits = []>
    : Stream_Op<mnemonic, traits> {
  let arguments = !con(operands, (ins OptionalAttr<Hal_AffinityAttr>:$affinity));
  let assemblyFormat = "(`on` `(` $affinity^ `)`)? " # format;
}

// A result with storage of its own, which is why two equal ops are not one.
defvar Stream_Fresh = Res<Stream_DeviceResource, "", [MemAlloc]>;
defvar Stream_Read = Arg<Stream_ResourceType, "", [MemRead]>;
defvar Stream_TiedTarget = [{ `->` custom<TiedTarget>(ref($target), type($target), $target_size) }];

def Stream_TensorSizeOfOp : Stream_Op<"tensor.sizeof", [NoMemoryEffect]> {
  let summary = "The bytes that a tensor takes; an extent that is negative or too large is an error";
  let arguments = (ins TypeAttrOf<AnyRankedTensor>:$tensor_type, Variadic<Index>:$dims);
  let results = (outs Index:$result);
  let assemblyFormat = "custom<Shape>($tensor_type, $dims) attr-dict `:` type($result)";
  let hasFolder = 1;
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Work on a device
//===----------------------------------------------------------------------===//

def Stream_AsyncAllocaOp : Stream_PlacedOp<"async.alloca", (ins Index:$result_size),
    "attr-dict `:` custom<SizedType>(type($result), $result_size)"> {
  let summary = "A resource with undefined contents";
  let results = (outs Stream_Fresh:$result);
}

def Stream_AsyncConstantOp : Stream_PlacedOp<"async.constant",
    (ins ElementsAttr:$value, Index:$result_size),
    "attr-dict `:` custom<SizedType>(type($result), $result_size) `=` $value"> {
  let summary = "A resource whose contents are part of the program";
  let results = (outs Stream_Fresh:$result);
}

class Stream_SplatOp<string mnemonic, Type pattern> : Stream_PlacedOp<mnemonic,
    (ins pattern:$value, Index:$result_size),
    "$value attr-dict `:` type($value) `->` custom<SizedType>(type($result), $result_size)"> {
  let results = (outs Stream_Fresh:$result);
}

class Stream_FillOp<string mnemonic, Type pattern> : Stream_PlacedOp<mnemonic,
    (ins Stream_DeviceResource:$target, Index:$target_size, Index:$offset, Index:$end,
         Index:$length, pattern:$value),
    !strconcat("$value `,` $target `[` $offset `to` $end `for` $length `]`",
               "attr-dict `:` type($value)", Stream_TiedTarget),
    [AllTypesMatch<["target", "result"]>]> {
  let results = (outs Stream_DeviceResource:$result);
}

def Stream_AsyncSplatOp : Stream_SplatOp<"async.splat", AnyTypeOf<[I8, I16, I32]>> {
  let summary = "A resource that repeats a pattern of 8, 16 or 32 bits";
}

def Stream_AsyncFillOp : Stream_FillOp<"async.fill", AnyTypeOf<[I8, I16, I32]>> {
  let summary = "Repeats a pattern of 8, 16 or 32 bits over a range";
}

def Stream_BuiltinSplatI64Op : Stream_SplatOp<"builtin.splat.i64", I64> {
  let summary = "A splat of 64 bits, which takes a kernel";
}

def Stream_BuiltinFillI64Op : Stream_FillOp<"builtin.fill.i64", I64> {
  let summary = "A fill of 64 bits, which takes a kernel";
}

def Stream_AsyncSliceOp : Stream_PlacedOp<"async.slice",
    (ins Stream_Read:$source, Index:$source_size, Index:$offset, Index:$result_size), [{
      $source `[` $offset `]` attr-dict `:` custom<SizedType>(type($source), $source_size) `->`
      custom<SizedType>(type($result), $result_size)
    }]> {
  let summary = "Copies a range out of a resource";
  let results = (outs Stream_Fresh:$result);
}

def Stream_AsyncUpdateOp : Stream_PlacedOp<"async.update",
    (ins Stream_ResourceType:$target, Index:$target_size, Index:$offset,
         Stream_ResourceType:$update, Index:$update_size),
    !strconcat("$update `,` $target `[` $offset `]` attr-dict `:`",
               "custom<SizedType>(type($update), $update_size)", Stream_TiedTarget),
    [AllTypesMatch<["target", "result"]>]> {
  let summary = "Copies one resource over a range of another";
  let results = (outs Stream_ResourceType:$result);
}

def Stream_AsyncTransferOp : Stream_PlacedOp<"async.transfer",
    (ins Stream_Read:$source, Index:$source_size, Index:$result_size,
         OptionalAttr<Hal_AffinityAttr>:$source_affinity,
         OptionalAttr<Hal_AffinityAttr>:$result_affinity), [{
      $source attr-dict `:` custom<SizedType>(type($source), $source_size)
      (`from` `(` $source_affinity^ `)`)? `->` (`to` `(` $result_affinity^ `)`)?
      custom<SizedType>(type($result), $result_size)
    }]> {
  let summary = "The same contents on another device";
  let results = (outs Res<Stream_ResourceType, "", [MemAlloc]>:$result);
}

def Stream_AsyncDispatchOp : Stream_PlacedOp<"async.dispatch",
    (ins SymbolRefAttr:$entry_point, Variadic<Index>:$workload,
         Variadic<AnyTypeOf<[Stream_DeviceResource, AnyInteger, Index, AnyFloat]>>:$arguments,
         Variadic<Index>:$argument_sizes, Variadic<Index>:$result_sizes,
         OptionalAttr<DenseI64ArrayAttr>:$tied_operands), [{
      $entry_point (`` `[` $workload^ `]`)? `` `(` $arguments `)` attr-dict `:`
      custom<SizedSignature>(ref($arguments), type($arguments), $argument_sizes, type($results),
                             $result_sizes, $tied_operands)
    }], [AttrSizedOperandSegments, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Runs the kernel `@executable::@export`";
  let description = [{
    The bindings are the resource arguments and then the results that are not tied. Scalars and
    bindings pair up with the kernel's parameters separately, each in order.
  }];
  let results = (outs Variadic<Stream_DeviceResource>:$results);
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Access by the host
//===----------------------------------------------------------------------===//

def Stream_AsyncLoadOp : Stream_Op<"async.load"> {
  let summary = "Reads one element on the host";
  let arguments = (ins Stream_Read:$source, Index:$source_size, Index:$offset);
  let results = (outs AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>:$result);
  let assemblyFormat = [{
    $source `[` $offset `]` attr-dict `:` custom<SizedType>(type($source), $source_size) `->`
    type($result)
  }];
}

def Stream_AsyncStoreOp : Stream_Op<"async.store", [AllTypesMatch<["target", "result"]>]> {
  let summary = "Overwrites one element from the host";
  let arguments = (ins Stream_ResourceType:$target, Index:$target_size, Index:$offset,
                       AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>:$value);
  let results = (outs Stream_ResourceType:$result);
  let assemblyFormat = !strconcat(
      "$value `,` $target `[` $offset `]` attr-dict `:` type($value)", Stream_TiedTarget);
}

def Stream_ResourceMapOp : Stream_Op<"resource.map"> {
  let summary = "Gives the host a row-major view of a resource";
  let description = [{
    Using the view counts as using the resource. The host may write through it only to the result
    of `stream.resource.make_writable` or `stream.async.alloca`.
  }];
  let arguments = (ins Stream_ResourceType:$resource, Variadic<Index>:$dynamic_sizes);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = [{
    $resource (`(` $dynamic_sizes^ `)`)? attr-dict `:` qualified(type($resource)) `->` type($result)
  }];
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Reference counts
//===----------------------------------------------------------------------===//

class Stream_ReferenceOp<string mnemonic, list<Trait> traits = []> : Stream_Op<mnemonic, traits> {
  let arguments = (ins Stream_ResourceType:$resource);
  let assemblyFormat = "$resource attr-dict `:` qualified(type($resource))";
}

def Stream_ResourceRetainOp : Stream_ReferenceOp<"resource.retain"> {
  let summary = "Adds a reference to the storage of a resource";
}

def Stream_ResourceReleaseOp : Stream_ReferenceOp<"resource.release"> {
  let summary = "Drops a reference; the last one frees the storage";
}

def Stream_ResourceMakeWritableOp : Stream_ReferenceOp<"resource.make_writable", [
    AllTypesMatch<["resource", "result"]>]> {
  let summary = "The same contents in storage that nothing else refers to";
  let description = [{ It consumes a reference, and copies only if there is another. }];
  let results = (outs Stream_ResourceType:$result);
}

//===----------------------------------------------------------------------===//
// Kernels
//===----------------------------------------------------------------------===//

def Stream_ExecutableOp : Stream_Op<"executable", [
    IsolatedFromAbove, NoRegionArguments, NoTerminator, SingleBlock, Symbol, SymbolTable]> {
  let summary = "Exports, and one module that holds their kernels";
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "custom<Visibility>($sym_visibility) $sym_name attr-dict-with-keyword $region";
  let extraClassDeclaration = [{
    ::mlir::ModuleOp getInnerModule() { return *getOps<::mlir::ModuleOp>().begin(); }
  }];
  let hasVerifier = 1;
}

def Stream_ExecutableExportOp : Stream_Op<"executable.export", [HasParent<"ExecutableOp">, Symbol]> {
  let summary = "Makes the kernel of the same name available to dispatches";
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let assemblyFormat = "custom<Visibility>($sym_visibility) $sym_name attr-dict-with-keyword";
}

def Stream_BindingSubspanOp : Stream_Op<"binding.subspan", [Pure]> {
  let summary = "Views a binding as a tensor, from a byte offset";
  let arguments = (ins Stream_BindingType:$binding, Index:$offset, Variadic<Index>:$dims);
  let results = (outs Flow_DispatchTensorType:$result);
  let assemblyFormat = [{
    $binding `[` $offset `]` attr-dict `:` qualified(type($binding)) `->`
    custom<Binding>(type($result), $dims)
  }];
  let hasVerifier = 1;
}
