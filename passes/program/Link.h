#pragma once

#include "core/support/Descriptor.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace passlens::program {

/// A file in memory, which the linker inherits. However we end, nothing is left on disk.
class ObjectFile {
public:
  llvm::Error write(llvm::function_ref<void(llvm::raw_pwrite_stream &)> fill);
  std::string path() const { return "/dev/fd/" + std::to_string(file.get()); }

private:
  Descriptor file;
};

/// Links a shared object with lld. Its undefined symbols are left for
/// passlens-run to supply.
llvm::Error link(llvm::ArrayRef<ObjectFile> objects, llvm::StringRef path);

} // namespace passlens::program
