#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"

namespace passlens::program {

using ObjectFile = llvm::SmallString<0>;

/// Links a shared object with lld. Its undefined symbols are left for
/// passlens-run to supply.
llvm::Error link(llvm::ArrayRef<ObjectFile> objects, llvm::StringRef path);

} // namespace passlens::program
