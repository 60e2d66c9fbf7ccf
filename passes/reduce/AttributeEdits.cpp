#include "passes/reduce/Edits.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/SymbolTable.h"

#include <set>

using namespace mlir;

namespace passlens::reduce {
namespace {

/// Gives each attribute the value that `change` returns, and removes it if that is null.
void changeAttributes(Operation *root,
                      function_ref<Attribute(Operation *, NamedAttribute)> change) {
  root->walk([&](Operation *op) {
    for (NamedAttribute attribute : op->getAttrDictionary()) {
      Attribute value = change(op, attribute);
      if (value == attribute.getValue())
        continue;
      if (value)
        op->setAttr(attribute.getName(), value);
      else
        op->removeAttr(attribute.getName());
    }
  });
}

/// No trial is spent on what an op is known not to verify without.
bool isEssential(Operation *op, NamedAttribute attribute) {
  return (op->hasTrait<OpTrait::ConstantLike>() && attribute.getName() == "value") ||
         llvm::is_contained<StringRef>({"function_type", "operandSegmentSizes"},
                                       attribute.getName()) ||
         (attribute.getName() == SymbolTable::getSymbolAttrName() && !isa<ModuleOp>(op));
}

Attribute thin(Attribute value, Picker &picker) {
  constexpr size_t longString = 16;
  MLIRContext *context = value.getContext();
  if (auto array = dyn_cast<ArrayAttr>(value)) {
    SmallVector<Attribute> kept;
    for (Attribute element : array) {
      Attribute thinner = thin(element, picker);
      if (!picker.picks())
        kept.push_back(thinner);
    }
    return ArrayAttr::get(context, kept);
  }
  if (auto dictionary = dyn_cast<DictionaryAttr>(value)) {
    NamedAttrList kept;
    for (NamedAttribute entry : dictionary) {
      Attribute thinner = thin(entry.getValue(), picker);
      if (!picker.picks())
        kept.append(entry.getName(), thinner);
    }
    return kept.getDictionary(context);
  }
  auto text = dyn_cast<StringAttr>(value);
  return text && text.size() > longString && picker.picks() ? StringAttr::get(context) : value;
}

/// Null if its elements can be neither read nor made zero.
Attribute splatOf(ElementsAttr elements) {
  if (auto dense = dyn_cast<DenseElementsAttr>(elements))
    return DenseElementsAttr::get(dense.getType(), *dense.value_begin<Attribute>());
  return Builder(elements.getContext()).getZeroAttr(elements.getShapedType());
}

/// The first of the elements, as many as `type` has.
Attribute truncate(ElementsAttr elements, ShapedType type) {
  if (auto dense = dyn_cast<DenseElementsAttr>(elements)) {
    if (dense.isSplat())
      return dense.resizeSplat(type);
    auto first = dense.value_begin<Attribute>();
    return DenseElementsAttr::get(type,
                                  SmallVector<Attribute>(first, first + type.getNumElements()));
  }
  auto resource = dyn_cast<DenseResourceElementsAttr>(elements);
  const AsmResourceBlob *blob = resource ? resource.getRawHandle().getBlob() : nullptr;
  if (!blob || elements.empty())
    return elements;
  size_t bytes = blob->getData().size() / elements.size() * type.getNumElements();
  return DenseResourceElementsAttr::get(
      type, "shrunk",
      HeapAsmResourceBlob::allocateAndCopyWithAlign(blob->getData().take_front(bytes),
                                                    blob->getDataAlignment()));
}

std::set<int64_t> findExtents(Operation *root) {
  std::set<int64_t> extents;
  AttrTypeWalker walker;
  walker.addWalk([&](ShapedType type) {
    if (type.hasRank())
      extents.insert(type.getShape().begin(), type.getShape().end());
  });
  root->walk([&](Operation *op) {
    walker.walk(op->getAttrDictionary());
    for (Type type : op->getResultTypes())
      walker.walk(type);
  });
  return extents;
}

} // namespace

void splatConstants(Operation *root, Picker &picker, int64_t fewestElements) {
  changeAttributes(root, [&](Operation *, NamedAttribute attribute) {
    auto elements = dyn_cast<ElementsAttr>(attribute.getValue());
    auto dense = dyn_cast<DenseElementsAttr>(attribute.getValue());
    bool isPicked = elements && elements.size() >= fewestElements && !(dense && dense.isSplat()) &&
                    picker.picks();
    Attribute splat = isPicked ? splatOf(elements) : nullptr;
    return splat ? splat : attribute.getValue();
  });
}

void dropAttributes(Operation *root, Picker &picker) {
  changeAttributes(root, [&](Operation *op, NamedAttribute attribute) {
    return !isEssential(op, attribute) && picker.picks() ? nullptr : attribute.getValue();
  });
}

void thinAttributes(Operation *root, Picker &picker) {
  changeAttributes(root, [&](Operation *op, NamedAttribute attribute) {
    return isEssential(op, attribute) ? attribute.getValue() : thin(attribute.getValue(), picker);
  });
}

void shrinkExtents(Operation *root, Picker &picker, bool toHalf) {
  // Smaller ones are as easy to read as 2, and may well be ranks or positions in an attribute.
  constexpr int64_t largeExtent = 10;
  DenseSet<int64_t> picked;
  for (int64_t extent : findExtents(root))
    if (extent >= largeExtent && picker.picks())
      picked.insert(extent);
  if (picked.empty())
    return;
  auto shrink = [&](ArrayRef<int64_t> sizes) {
    return llvm::map_to_vector(sizes, [&](int64_t size) {
      return size < largeExtent || !picked.contains(size) ? size : toHalf ? size / 2 : 2;
    });
  };
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](ShapedType type) -> Type {
    return type.hasRank() ? type.clone(shrink(type.getShape())) : type;
  });
  replacer.addReplacement([&](DenseI64ArrayAttr sizes) -> Attribute {
    return DenseI64ArrayAttr::get(sizes.getContext(), shrink(sizes.asArrayRef()));
  });
  replacer.addReplacement([&](ElementsAttr elements) {
    ShapedType type = elements.getShapedType(), smaller = type.clone(shrink(type.getShape()));
    return std::pair(smaller == type ? Attribute(elements) : truncate(elements, smaller),
                     WalkResult::skip());
  });
  replacer.recursivelyReplaceElementsIn(root, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

} // namespace passlens::reduce
