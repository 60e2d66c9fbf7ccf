#include "passes/stream/conversion/ResourceBuilder.h"

#include "passes/util/Storage.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace passlens::stream {

LogicalResult checkStorable(Location loc, Type type) {
  if (isa<UnrankedTensorType>(type))
    return emitError(loc) << "cannot compile " << type << "; give the tensor a rank";
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (tensor && !util::isStorable(tensor.getElementType()))
    return emitError(loc) << "cannot compile " << type
                          << "; use elements that are integers, floats or complex numbers";
  if (tensor && !staticBytes(tensor))
    return emitError(loc) << type << " is too large to address";
  return success();
}

SmallVector<Type> expandTypes(TypeRange types) {
  SmallVector<Type> expanded;
  for (Type type : types) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    expanded.push_back(tensor ? ResourceType::get(type.getContext(), Lifetime::Unknown) : type);
    if (tensor)
      expanded.append(tensor.getNumDynamicDims(), IndexType::get(type.getContext()));
  }
  return expanded;
}

ResourceBuilder::ResourceBuilder(Operation *function)
    : ImplicitLocOpBuilder(function->getLoc(), function->getContext()) {}

void ResourceBuilder::startOp(Operation *op) {
  current = op;
  setLoc(op->getLoc());
  setInsertionPoint(op);
}

SmallVector<Value> ResourceBuilder::expand(ValueRange values) const {
  SmallVector<Value> parts;
  for (Value value : values) {
    if (!isa<RankedTensorType>(value.getType())) {
      parts.push_back(value);
      continue;
    }
    const Lowered &tensor = lowered.at(value);
    parts.push_back(tensor.resource);
    parts.append(tensor.dims);
  }
  return parts;
}

void ResourceBuilder::bind(ValueRange values, ValueRange parts) {
  for (Value value : values) {
    Value first = parts.front();
    parts = parts.drop_front();
    auto type = dyn_cast<RankedTensorType>(value.getType());
    if (!type) {
      value.replaceAllUsesWith(first);
      continue;
    }
    Lowered tensor = shape(type, parts.take_front(type.getNumDynamicDims()));
    tensor.resource = first;
    parts = parts.drop_front(tensor.dims.size());
    set(value, tensor);
  }
}

Lowered ResourceBuilder::shape(Type type, ValueRange dims) {
  auto tensor = cast<RankedTensorType>(type);
  return {tensor, nullptr, createOrFold<TensorSizeOfOp>(tensor, dims), dims};
}

SmallVector<Value> ResourceBuilder::extents(const Lowered &tensor) {
  const auto *next = tensor.dims.begin();
  SmallVector<Value> all;
  for (int64_t extent : tensor.type.getShape())
    all.push_back(ShapedType::isDynamic(extent) ? *next++ : index(extent));
  return all;
}

Value ResourceBuilder::index(int64_t value) { return arith::ConstantIndexOp::create(*this, value); }

Value ResourceBuilder::compare(arith::CmpIPredicate predicate, Value lhs, Value rhs) {
  return createOrFold<arith::CmpIOp>(predicate, lhs, rhs);
}

void ResourceBuilder::require(Value condition, StringRef otherwise) {
  if (!matchPattern(condition, m_One()))
    cf::AssertOp::create(*this, condition, otherwise);
}

Value ResourceBuilder::map(const Lowered &tensor) {
  auto type = MemRefType::get(tensor.type.getShape(), tensor.type.getElementType());
  return ResourceMapOp::create(*this, type, tensor.resource, tensor.dims);
}

void ResourceBuilder::carryAttributes(Operation *op) {
  NamedAttrList attributes(current->getDiscardableAttrDictionary());
  attributes.erase(hal::kAffinityAttrName);
  attributes.erase(kSourceAttrName);
  op->setDiscardableAttrs(attributes.getDictionary(getContext()));
}

Lowered ResourceBuilder::allocate(Type type, ValueRange dims) {
  Lowered tensor = shape(type, dims);
  tensor.resource = placed<AsyncAllocaOp>(resourceType(), tensor.size);
  return tensor;
}

ResourceType ResourceBuilder::resourceType() { return getType<ResourceType>(Lifetime::Unknown); }

} // namespace passlens::stream
