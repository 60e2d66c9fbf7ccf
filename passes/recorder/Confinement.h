#pragma once

#include "llvm/Support/Error.h"

namespace passlens::recorder {

/// From now on this process can compute, read files and use the descriptors that it has. All else
/// fails with EPERM: it cannot write a file, start a program, load code or open a socket. This is
/// what makes it safe to run a pass whose name, options and input come from a stranger's trace.
llvm::Error confineProcess();

} // namespace passlens::recorder
