// Reads the arguments of the runtime's own custom calls, whose types passlens-lower-hal fixes.
#pragma once

#include "core/runtime/execution/Context.h"

namespace passlens::runtime {

template <typename T>
T &argument(const PasslensArgs *args, int64_t index) {
  return *static_cast<T *>(args->entries[index].value);
}

/// The slot of a call's only result.
template <typename T>
T &result(const PasslensArgs *args) {
  return *static_cast<T *>(argument<PasslensValue>(args, *args->count - 1).value);
}

template <typename T>
const T &attribute(const PasslensAttrs *attrs, const char *name, const int64_t &typeId) {
  return *static_cast<const T *>(passlensAttr(attrs, name, &typeId));
}

inline llvm::StringRef textAttribute(const PasslensAttrs *attrs, const char *name) {
  const auto &string = attribute<PasslensString>(attrs, name, passlensString);
  return {string.text, static_cast<size_t>(string.length)};
}

/// Whether `device` is one. If not, fails the call.
inline bool needDevice(PasslensContext *context, const Device *device) {
  return device || context->fail("the program uses a device that is null");
}

/// Whether `buffer` is one. If not, fails the call.
inline bool needBuffer(PasslensContext *context, const Buffer *buffer) {
  return buffer || context->fail("the program reads a global tensor that was never set; give the "
                                 "global an initial value");
}

} // namespace passlens::runtime
