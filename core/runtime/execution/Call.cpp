#include "core/runtime/execution/Call.h"

#include "core/runtime/execution/Crash.h"
#include "core/support/Errors.h"

#include "llvm/ADT/SmallPtrSet.h"

#include <chrono>
#include <cstring>

namespace passlens::runtime {

using Kind = ValueType::Kind;
using Slot = PasslensContext::Slot;

namespace {

/// MLIR's descriptor of a memref, which `rank` sizes and `rank` strides follow.
struct MemRefHead {
  void *allocation;
  uint8_t *aligned;
  int64_t offset;
};

/// What upstream's lowering puts in `allocation` for a global.
constexpr uintptr_t notAllocated = 0xdeadbeef;

Slot slotOfSize(size_t bytes) { return Slot(llvm::divideCeil(bytes, sizeof(Slot::value_type))); }

Slot slotHolding(const void *data, size_t bytes) {
  Slot slot = slotOfSize(bytes);
  std::memcpy(slot.data(), data, bytes);
  return slot;
}

template <typename T>
T contentOf(const Slot &slot) {
  T value;
  std::memcpy(static_cast<void *>(&value), slot.data(), sizeof(T));
  return value;
}

size_t slotCount(const ValueType &type) {
  return 1 + (type.kind == Kind::Tensor ? llvm::count(type.shape, dynamicExtent) : 0);
}

/// Enough for any one of the type's slots.
size_t slotBytes(const ValueType &type) {
  if (type.kind == Kind::MemRef)
    return sizeof(MemRefHead) + 2 * type.shape.size() * sizeof(int64_t);
  return type.kind == Kind::Scalar ? type.element.storageBytes() : sizeof(int64_t);
}

llvm::Expected<Tensor> readTensor(const ValueType &type, const Slot *slot) {
  auto *buffer = contentOf<Buffer *>(*slot);
  Shape shape = type.shape;
  for (int64_t &extent : shape)
    if (extent == dynamicExtent)
      extent = contentOf<int64_t>(*++slot);
  std::optional<size_t> size = storageBytes(type.element, shape);
  if (!buffer || !size || *size > buffer->size)
    return makeFailure("the program returned a {0} without the memory for it; a global that was "
                       "never set, or a negative extent, can cause this",
                       shapedText(shape, type.element));
  llvm::Expected<uint8_t *> data = buffer->device.map({*buffer, 0, *size});
  if (!data)
    return data.takeError();
  return Tensor::gather({type.element, shape, *data}, denseStrides(shape));
}

llvm::Expected<Tensor> readValue(const ValueType &type, const Slot *slot) {
  const auto *bytes = reinterpret_cast<const uint8_t *>(slot->data());
  if (type.kind == Kind::Scalar)
    return Tensor::gather({type.element, {}, bytes}, {});
  if (type.kind == Kind::Tensor)
    return readTensor(type, slot);
  auto head = contentOf<MemRefHead>(*slot);
  size_t rank = type.shape.size();
  llvm::ArrayRef extents(reinterpret_cast<const int64_t *>(bytes + sizeof head), 2 * rank);
  const uint8_t *first = head.aligned + head.offset * type.element.storageBytes();
  return Tensor::gather({type.element, extents.take_front(rank), first}, extents.drop_front(rank));
}

} // namespace

std::vector<ValueType> answerTypes(const Signature &signature) {
  std::vector<ValueType> types = signature.results;
  if (types.empty())
    llvm::copy_if(signature.arguments, std::back_inserter(types),
                  [](const ValueType &type) { return type.kind == Kind::MemRef; });
  return types;
}

llvm::Expected<Call> Call::prepare(PasslensContext &context, const Function &function,
                                   std::vector<Tensor> inputs) {
  Call call(context, function);
  for (auto [type, input] : llvm::zip_equal(function.signature.arguments, inputs))
    if (llvm::Error error = call.addArgument(type, std::exchange(input, {})))
      return error;
  return call;
}

llvm::Error Call::addArgument(const ValueType &type, const Tensor &input) {
  Argument &argument = arguments.emplace_back(nullptr, slots.size());
  if (type.kind == Kind::Scalar) {
    slots.push_back(slotHolding(input.bytes.data(), input.bytes.size()));
    return llvm::Error::success();
  }
  Device &host = context.devices.host();
  if (llvm::Error error = host.upload(input.bytes).moveInto(argument.buffer))
    return error;
  if (type.kind == Kind::Tensor) {
    auto handle = reinterpret_cast<uintptr_t>(argument.buffer.get());
    slots.push_back(slotHolding(&handle, sizeof handle));
    for (auto [declared, extent] : llvm::zip_equal(type.shape, input.shape))
      if (declared == dynamicExtent)
        slots.push_back(slotHolding(&extent, sizeof extent));
    return llvm::Error::success();
  }
  llvm::Expected<uint8_t *> data = host.map({*argument.buffer, 0, input.bytes.size()});
  if (!data)
    return data.takeError();
  // With no allocation, a memref.dealloc of the argument does nothing.
  Shape descriptor{0, reinterpret_cast<int64_t>(*data), 0};
  llvm::append_range(descriptor, input.shape);
  llvm::append_range(descriptor, denseStrides(input.shape));
  slots.push_back(slotHolding(descriptor.data(), slotBytes(type)));
  return llvm::Error::success();
}

llvm::Expected<double> Call::invoke() {
  context.error.reset();
  context.results.clear();
  for (const ValueType &type : function.signature.results)
    context.results.insert(context.results.end(), slotCount(type), slotOfSize(slotBytes(type)));
  std::vector<void *> pointers(slots.size());
  llvm::transform(slots, pointers.begin(), [](Slot &slot) { return slot.data(); });
  // The callee owns one reference. Ours keeps it from updating the input in place.
  for (auto [type, argument] : llvm::zip_equal(function.signature.arguments, arguments))
    if (type.kind == Kind::Tensor)
      argument.buffer->Retain();

  Activity activity("@", function.signature.name.c_str());
  auto start = std::chrono::steady_clock::now();
  function.entry(&context, pointers.data());
  context.check(context.devices.finish());
  std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  if (context.error)
    return makeFailure("{0}", *context.error);
  return elapsed.count();
}

void Call::forEachResult(llvm::function_ref<void(const ValueType &, const Slot *)> visit) const {
  const Slot *slot = context.results.data();
  for (const ValueType &type : function.signature.results) {
    visit(type, slot);
    slot += slotCount(type);
  }
}

llvm::Expected<std::vector<Tensor>> Call::results() const {
  std::vector<std::pair<const ValueType *, const Slot *>> answers;
  forEachResult(
      [&](const ValueType &type, const Slot *slot) { answers.emplace_back(&type, slot); });
  if (answers.empty())
    for (auto [type, argument] : llvm::zip_equal(function.signature.arguments, arguments))
      if (type.kind == Kind::MemRef)
        answers.emplace_back(&type, &slots[argument.slot]);

  Activity activity("reading the results of @", function.signature.name.c_str());
  std::vector<Tensor> tensors;
  for (auto [type, slot] : answers)
    if (llvm::Error error = readValue(*type, slot).moveInto(tensors.emplace_back()))
      return error;
  return tensors;
}

void Call::releaseTensors() {
  forEachResult([](const ValueType &type, const Slot *slot) {
    if (type.kind == Kind::Tensor)
      if (auto *buffer = contentOf<Buffer *>(*slot))
        buffer->Release();
  });
}

void Call::releaseResults() {
  releaseTensors();
  llvm::SmallPtrSet<void *, 4> allocations;
  forEachResult([&](const ValueType &type, const Slot *slot) {
    if (type.kind == Kind::MemRef)
      allocations.insert(contentOf<MemRefHead>(*slot).allocation);
  });
  Activity activity("freeing the results of @", function.signature.name.c_str());
  for (void *allocation : allocations)
    if (reinterpret_cast<uintptr_t>(allocation) != notAllocated)
      std::free(allocation);
}

} // namespace passlens::runtime
