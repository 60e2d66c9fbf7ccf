// The hal.buffer ops. Those that can go out of bounds first take their place in the source.
#include "core/runtime/calls/Arguments.h"

#include "llvm/Support/FormatVariadic.h"

using namespace passlens::runtime;

namespace {

/// Hands the reference over to the program.
bool returnBuffer(PasslensContext *context, const PasslensArgs *args,
                  llvm::Expected<BufferRef> buffer) {
  if (!buffer)
    return context->check(buffer.takeError());
  (*buffer)->Retain();
  result<Buffer *>(args) = buffer->get();
  return true;
}

/// The buffer at argument `index` and the offset after it, with the length at `lengthIndex`.
std::optional<BufferRange> rangeAt(PasslensContext *context, const PasslensArgs *args,
                                   int64_t index, int64_t lengthIndex) {
  Buffer *buffer = argument<Buffer *>(args, index);
  if (!needBuffer(context, buffer))
    return std::nullopt;
  auto offset = argument<size_t>(args, index + 1), length = argument<size_t>(args, lengthIndex);
  if (length == 0)
    return BufferRange{*buffer};
  if (offset <= buffer->size && length <= buffer->size - offset)
    return BufferRange{*buffer, offset, length};
  context->fail(llvm::formatv("{0}access out of bounds: {1} bytes at offset {2} of a tensor of {3} "
                              "bytes",
                              argument<const char *>(args, 0), static_cast<int64_t>(length),
                              static_cast<int64_t>(offset), buffer->size));
  return std::nullopt;
}

llvm::Expected<BufferRef> cloneOn(PasslensContext *context, Device &device, Buffer &buffer) {
  llvm::Expected<BufferRef> clone = device.allocate(buffer.size);
  if (clone)
    if (llvm::Error error =
            context->devices.copy({buffer, 0, buffer.size}, {**clone, 0, buffer.size}))
      return error;
  return clone;
}

} // namespace

PASSLENS_CUSTOM_CALL(passlensBufferAllocate) {
  Device *device = argument<Device *>(args, 0);
  auto size = argument<int64_t>(args, 1);
  if (size < 0)
    return context->fail("the program makes a tensor with a negative or far too large extent");
  return needDevice(context, device) && returnBuffer(context, args, device->allocate(size));
}

PASSLENS_CUSTOM_CALL(passlensBufferConstant) {
  Device *device = argument<Device *>(args, 0);
  llvm::ArrayRef data(argument<const uint8_t *>(args, 1), argument<size_t>(args, 2));
  return needDevice(context, device) && returnBuffer(context, args, device->constant(data));
}

PASSLENS_CUSTOM_CALL(passlensBufferRetain) {
  if (Buffer *buffer = argument<Buffer *>(args, 0))
    buffer->Retain();
  return true;
}

PASSLENS_CUSTOM_CALL(passlensBufferRelease) {
  if (Buffer *buffer = argument<Buffer *>(args, 0))
    buffer->Release();
  return true;
}

PASSLENS_CUSTOM_CALL(passlensBufferMakeWritable) {
  Buffer *buffer = argument<Buffer *>(args, 0);
  if (!needBuffer(context, buffer))
    return false;
  bool isOurs = !buffer->isConstant && buffer->UseCount() == 1;
  bool ok = returnBuffer(context, args,
                         isOurs ? BufferRef(buffer) : cloneOn(context, buffer->device, *buffer));
  buffer->Release();
  return ok;
}

PASSLENS_CUSTOM_CALL(passlensBufferTransfer) {
  Buffer *buffer = argument<Buffer *>(args, 0);
  Device *device = argument<Device *>(args, 1);
  return needBuffer(context, buffer) && needDevice(context, device) &&
         returnBuffer(context, args,
                      &buffer->device == device ? BufferRef(buffer)
                                                : cloneOn(context, *device, *buffer));
}

PASSLENS_CUSTOM_CALL(passlensBufferFill) {
  PasslensTypeId type = args->entries[1].type;
  size_t patternBytes = type == &passlensInt8 ? 1 : type == &passlensInt16 ? 2 : 4;
  std::optional<BufferRange> target = rangeAt(context, args, 2, 4);
  if (!target)
    return false;
  if (target->length % patternBytes != 0)
    return context->fail(llvm::formatv("{0}a pattern of {1} bytes cannot fill {2} bytes",
                                       argument<const char *>(args, 0), patternBytes,
                                       target->length));
  return context->check(
      target->buffer.device.fill(*target, {&argument<uint8_t>(args, 1), patternBytes}));
}

PASSLENS_CUSTOM_CALL(passlensBufferCopy) {
  std::optional<BufferRange> source = rangeAt(context, args, 1, 5);
  std::optional<BufferRange> target = rangeAt(context, args, 3, 5);
  return source && target && context->check(context->devices.copy(*source, *target));
}

/// Gives a `memref<?xi8>`.
PASSLENS_CUSTOM_CALL(passlensBufferMap) {
  std::optional<BufferRange> range = rangeAt(context, args, 1, 3);
  if (!range)
    return false;
  llvm::Expected<uint8_t *> data = range->buffer.device.map(*range);
  if (!data)
    return context->check(data.takeError());
  auto &view = result<PasslensMemRef>(args);
  view.data = *data;
  view.extents[0] = range->length;
  view.extents[1] = 1;
  return true;
}
