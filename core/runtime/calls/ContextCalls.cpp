// What xla-rt-to-llvm makes programs call, and what CustomCall.h declares.
#include "core/runtime/execution/Context.h"
#include "core/runtime/execution/Crash.h"

#include "llvm/Support/FormatVariadic.h"

#include <cstdarg>

using namespace passlens::runtime;

// The values differ only so that no linker folds two ids into one.
#define PASSLENS_DEFINE_TYPE_ID(variable, name) const int64_t variable = __COUNTER__;
PASSLENS_FOR_EACH_TYPE_ID(PASSLENS_DEFINE_TYPE_ID)

bool passlensFail(PasslensContext *context, const char *format, ...) {
  va_list values;
  va_start(values, format);
  char *text = nullptr;
  int length = vasprintf(&text, format, values);
  va_end(values);
  if (length < 0)
    return context->fail(format);
  context->fail(text);
  std::free(text);
  return false;
}

extern "C" void *runtimeGetResultStorage(PasslensContext *context, int64_t index) {
  if (index < 0 || index >= std::ssize(context->results))
    abandonProgram("it set an output that its signature does not have");
  return context->results[index].data();
}

extern "C" void runtimeSetError(PasslensContext *context, const char *message) {
  context->fail(message);
}

extern "C" bool runtimeCustomCall(PasslensContext *context, const char *name,
                                  const PasslensArgs *args, const PasslensAttrs *attrs) {
  Libraries::CustomCall call = context->libraries.findCustomCall(name);
  if (!call)
    return context->fail(llvm::formatv("nothing defines the custom call '{0}'; name a shared "
                                       "library that has it with --library",
                                       name));
  Activity activity("custom call ", name);
  return call(context, args, attrs);
}
