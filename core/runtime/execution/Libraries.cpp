#include "core/runtime/execution/Libraries.h"

#include "core/runtime/execution/Crash.h"
#include "core/support/Errors.h"

#include "llvm/Support/FileSystem.h"

#include <dlfcn.h>

namespace passlens::runtime {

llvm::Expected<void *> openSharedObject(llvm::StringRef path, int mode, bool search) {
  bool isHere = !path.contains('/') && (!search || llvm::sys::fs::exists(path));
  std::string name = (isHere ? "./" : "") + path.str();
  Activity activity("loading ", name.c_str());
  if (void *handle = dlopen(name.c_str(), mode))
    return handle;
  llvm::StringRef reason = dlerror();
  reason.consume_front(name + ": ");
  return llvm::createStringError(reason);
}

llvm::Error Libraries::load(llvm::StringRef path) {
  llvm::Expected<void *> handle = openSharedObject(path, RTLD_NOW | RTLD_GLOBAL, /*search=*/true);
  if (!handle)
    return makeError("cannot load the library '{0}': {1}", path, toString(handle.takeError()));
  handles.push_back(*handle);
  return llvm::Error::success();
}

Libraries::CustomCall Libraries::findCustomCall(const char *name) {
  CustomCall &call = found[name];
  for (void *handle : handles) {
    if (call)
      break;
    // dlsym() also looks in what the library needs, where "log" is the C library's.
    void *symbol = dlsym(handle, name), *library = nullptr, *owner = nullptr;
    Dl_info info{};
    if (symbol && dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void *>(&library)) == 0 &&
        dladdr1(symbol, &info, &owner, RTLD_DL_LINKMAP) && owner == library)
      call = reinterpret_cast<CustomCall>(symbol);
  }
  return call;
}

} // namespace passlens::runtime
