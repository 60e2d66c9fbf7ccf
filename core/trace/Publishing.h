// Gives a trace its name, without harm to the file that has had it.
#pragma once

#include "core/support/Descriptor.h"
#include "core/trace/Database.h"

#include <mutex>

namespace passlens {

/// Puts a copy of `database`, which `mutex` guards, at `path`. Gives the lock that keeps other
/// writers from the copy, which it has from the start.
llvm::Expected<Descriptor> publishCopy(Database &database, std::mutex &mutex, llvm::StringRef path,
                                       llvm::ArrayRef<std::string> inputs);

} // namespace passlens
