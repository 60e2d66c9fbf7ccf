#ifndef PASSLENS_HAL_ATTRS
#define PASSLENS_HAL_ATTRS

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpBase.td"

def Hal_Dialect : Dialect {
  let name = "hal";
  let summary = "Devices, their buffers and the code compiled for them";
  let cppNamespace = "::passlens::hal";
  let useDefaultTypePrinterParser = 1;
  let extraClassDeclaration = [{
    mlir::Attribute parseAttribute(mlir::DialectAsmParser &parser, mlir::Type type) const override;
    void printAttribute(mlir::Attribute attr, mlir::DialectAsmPrinter &printer) const override;
    void registerAttributesAndTypes();
  }];
}

def Hal_Device : TypeDef<Hal_Dialect, "Device"> {
  let mnemonic = "device";
  let summary = "a run-time device, or null";
}

def Hal_Buffer : TypeDef<Hal_Dialect, "Buffer"> {
  let mnemonic = "buffer";
  let summary = "a reference-counted block of device memory, or null";
}

class Hal_Attr<string name, string attrMnemonic, list<Trait> traits = []>
    : AttrDef<Hal_Dialect, name, traits> {
  let mnemonic = attrMnemonic;
}

def Hal_ExecutableTargetAttr : Hal_Attr<"ExecutableTarget", "executable.target"> {
  let summary = "one binary format and the back end that produces it";
  let parameters = (ins "mlir::StringAttr":$backend, "mlir::StringAttr":$format,
                        "mlir::DictionaryAttr":$configuration);
  let hasCustomAssemblyFormat = 1;
}

//===----------------------------------------------------------------------===//
// Ways to name a device
//===----------------------------------------------------------------------===//

class Hal_DeviceAttr<string name, string attrMnemonic>
    : Hal_Attr<name, attrMnemonic, [TypedAttrInterface]> {
  let extraClassDeclaration = [{
    mlir::Type getType() const { return DeviceType::get(getContext()); }
  }];
}

def Hal_DeviceTargetAttr : Hal_DeviceAttr<"DeviceTarget", "device.target"> {
  let summary = "the first device with this id that loads one of the formats";
  let description = [{
    The configuration key `ordinal = N` picks match number N instead, from 0.
  }];
  let parameters = (ins "mlir::StringAttr":$id, "mlir::DictionaryAttr":$configuration,
                        ArrayRefParameter<"ExecutableTargetAttr">:$executableTargets);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def Hal_DeviceAliasAttr : Hal_DeviceAttr<"DeviceAlias", "device.alias"> {
  let summary = "shorthand for a target with its default settings";
  let parameters = (ins "mlir::StringAttr":$id, "std::optional<int64_t>":$ordinal,
                        "mlir::DictionaryAttr":$configuration);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def Hal_DeviceOrdinalAttr : Hal_DeviceAttr<"DeviceOrdinal", "device.ordinal"> {
  let summary = "the runtime's device number N";
  let parameters = (ins "int64_t":$ordinal);
  let assemblyFormat = "`<` $ordinal `>`";
  let genVerifyDecl = 1;
}

def Hal_DeviceFallbackAttr : Hal_DeviceAttr<"DeviceFallback", "device.fallback"> {
  let summary = "whatever another device global holds";
  let parameters = (ins "mlir::FlatSymbolRefAttr":$global);
  let assemblyFormat = "`<` $global `>`";
}

def Hal_DeviceSelectAttr : Hal_DeviceAttr<"DeviceSelect", "device.select"> {
  let summary = "the first of these devices that is present";
  let parameters = (ins "mlir::ArrayAttr":$devices);
  let assemblyFormat = "`<` $devices `>`";
  let genVerifyDecl = 1;
}

//===----------------------------------------------------------------------===//
// Placement
//===----------------------------------------------------------------------===//

class Hal_QueueAttr<string name, string attrMnemonic> : Hal_Attr<name, attrMnemonic> {
  let parameters = (ins "mlir::FlatSymbolRefAttr":$device,
                        DefaultValuedParameter<"int64_t", "-1">:$queueMask);
  let assemblyFormat = "`<` $device `` custom<QueueMask>($queueMask) `>`";
}

def Hal_DeviceAffinityAttr : Hal_QueueAttr<"DeviceAffinity", "device.affinity"> {
  let summary = "placement on a device global, and on any or some of its queues";
}

def Hal_DevicePromiseAttr : Hal_QueueAttr<"DevicePromise", "device.promise"> {
  let summary = "placement on a device that is not declared yet";
}

def Hal_DeviceOptimalAttr : Hal_Attr<"DeviceOptimal", "device.optimal"> {
  let summary = "placement on any one of several devices";
  let parameters = (ins "mlir::ArrayAttr":$affinities);
  let assemblyFormat = "`<` $affinities `>`";
  let genVerifyDecl = 1;
}

def Hal_AffinityAttr : AnyAttrOf<
    [Hal_DeviceAffinityAttr, Hal_DevicePromiseAttr, Hal_DeviceOptimalAttr], "a device affinity">;

def Hal_DeviceLinkAttr : Hal_Attr<"DeviceLink", "device.link"> {
  let summary = "what one device can do with the memory of another";
  let parameters = (ins "mlir::FlatSymbolRefAttr":$source, "mlir::FlatSymbolRefAttr":$target,
                        "bool":$unifiedMemory, "bool":$transparentAccess,
                        "mlir::DictionaryAttr":$extra);
  let hasCustomAssemblyFormat = 1;
}

def Hal_DeviceTopologyAttr : Hal_Attr<"DeviceTopology", "device.topology"> {
  let summary = "the one-way links between devices";
  let parameters = (ins OptionalArrayRefParameter<"DeviceLinkAttr">:$links);
  let hasCustomAssemblyFormat = 1;
}

//===----------------------------------------------------------------------===//
// Conditions of hal.device.switch
//===----------------------------------------------------------------------===//

def Hal_MatchAlwaysAttr : Hal_Attr<"MatchAlways", "match.always"> {
  let summary = "true";
}

class Hal_MatchListAttr<string name, string attrMnemonic> : Hal_Attr<name, attrMnemonic> {
  let parameters = (ins "mlir::ArrayAttr":$conditions);
  let assemblyFormat = "`<` $conditions `>`";
}

def Hal_MatchAnyAttr : Hal_MatchListAttr<"MatchAny", "match.any"> {
  let summary = "true if one of the conditions is, so false if there are none";
}

def Hal_MatchAllAttr : Hal_MatchListAttr<"MatchAll", "match.all"> {
  let summary = "true unless one of the conditions is false";
}

def Hal_DeviceMatchIdAttr : Hal_Attr<"DeviceMatchId", "device.match.id"> {
  let summary = "true if a glob of `*` and `?` covers the whole device id";
  let parameters = (ins "mlir::StringAttr":$pattern);
  let assemblyFormat = "`<` $pattern `>`";
}

#endif // PASSLENS_HAL_ATTRS
