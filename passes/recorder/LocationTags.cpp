#include "passes/recorder/LocationTags.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

using namespace mlir;

namespace passlens::recorder {
namespace {

constexpr StringLiteral markerName = "passlens_tag";
/// Of a location that fuses more ops than this, the rest are not followed.
constexpr size_t maxSources = 64;

} // namespace

LocationTags::LocationTags(MLIRContext *context)
    : marker(OpaqueType::get(StringAttr::get(context, "builtin"), markerName)) {}

Location LocationTags::make(Location plain, OpId op) {
  Location tag = respell(plain, op);
  tags.try_emplace(tag, Tag{op, plain});
  return tag;
}

/// The tag of a compound location lies in its first part, since passes take compounds apart.
Location LocationTags::respell(Location plain, OpId op) {
  if (auto point = dyn_cast<FileLineColLoc>(plain))
    return FileLineColLoc::get(respell(point.getFilename(), plain), point.getLine(),
                               point.getColumn());
  if (auto range = dyn_cast<FileLineColRange>(plain))
    return FileLineColRange::get(respell(range.getFilename(), plain), range.getStartLine(),
                                 range.getStartColumn(), range.getEndLine(), range.getEndColumn());
  if (auto name = dyn_cast<NameLoc>(plain))
    return NameLoc::get(respell(name.getName(), plain), name.getChildLoc());
  if (auto call = dyn_cast<CallSiteLoc>(plain))
    return CallSiteLoc::get(make(call.getCallee(), op), call.getCaller());
  if (auto fused = dyn_cast<FusedLoc>(plain); fused && !fused.getLocations().empty()) {
    SmallVector<Location> parts(fused.getLocations());
    parts.front() = make(parts.front(), op);
    return FusedLoc::get(plain.getContext(), parts, fused.getMetadata());
  }
  // This prints as `plain` does.
  return OpaqueLoc::get(tags.size(), marker.getTypeID(), plain);
}

StringAttr LocationTags::respell(StringAttr string, Location in) {
  unsigned ordinal = spellingCounts[in]++;
  StringAttr &spelling = spellings[{string, ordinal}];
  if (!spelling)
    spelling = StringAttr::get(string.getValue(), RankedTensorType::get({ordinal}, marker));
  return spelling;
}

OpId LocationTags::owner(Location location) const {
  auto found = tags.find(location);
  return found == tags.end() ? 0 : found->second.op;
}

LocationTags::Resolved LocationTags::resolve(Location location) {
  if (auto tag = tags.find(location); tag != tags.end())
    return {tag->second.plain, {tag->second.op}};
  if (auto known = composites.find(location); known != composites.end())
    return known->second;
  Resolved resolved = resolveParts(location);
  composites.try_emplace(location, resolved);
  return resolved;
}

LocationTags::Resolved LocationTags::resolveParts(Location location) {
  Resolved whole{location};
  auto plainPart = [&](Location part) {
    Resolved resolved = resolve(part);
    for (OpId op : resolved.ops)
      if (whole.ops.size() < maxSources && !llvm::is_contained(whole.ops, op))
        whole.ops.push_back(op);
    return resolved.plain;
  };
  if (auto name = dyn_cast<NameLoc>(location)) {
    whole.plain = NameLoc::get(name.getName(), plainPart(name.getChildLoc()));
  } else if (auto call = dyn_cast<CallSiteLoc>(location)) {
    Location callee = plainPart(call.getCallee());
    whole.plain = CallSiteLoc::get(callee, plainPart(call.getCaller()));
  } else if (auto fused = dyn_cast<FusedLoc>(location)) {
    SmallVector<Location> parts = llvm::map_to_vector(fused.getLocations(), plainPart);
    // This drops the parts that only their tags told apart.
    if (!whole.ops.empty())
      whole.plain = FusedLoc::get(parts, fused.getMetadata(), location.getContext());
  }
  return whole;
}

bool LocationTags::mayHaveLeaked(StringRef text) {
  std::string_view view = text;
  return view.find("= loc(") != view.npos || view.find(markerName) != view.npos;
}

bool LocationTags::removeLeaked(Operation *root) {
  bool found = false;
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](LocationAttr location) -> Attribute {
    LocationAttr plain = resolve(location).plain;
    found |= plain != location;
    return plain;
  });
  replacer.addReplacement([&](StringAttr string) -> Attribute {
    auto type = dyn_cast<RankedTensorType>(string.getType());
    if (!type || type.getElementType() != marker)
      return string;
    found = true;
    return StringAttr::get(string.getContext(), string.getValue());
  });
  replacer.recursivelyReplaceElementsIn(root, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  return found;
}

} // namespace passlens::recorder
