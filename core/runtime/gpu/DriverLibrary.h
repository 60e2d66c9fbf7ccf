#pragma once

#include "core/support/Errors.h"

#include <dlfcn.h>

namespace passlens::runtime::gpu {

/// Opens a driver for good: drivers keep threads and exit handlers that make unloading unsafe.
inline llvm::Expected<void *> openDriver(const char *name) {
  if (void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL))
    return library;
  return makeFailure("no driver is installed ({0})", dlerror());
}

} // namespace passlens::runtime::gpu
