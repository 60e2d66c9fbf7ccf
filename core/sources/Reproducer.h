// A crash reproducer is a module that names the pipeline that failed on it.
#pragma once

#include "core/sources/Source.h"

namespace passlens {

/// The name of a pass in `pipeline` that can write a file or start a program, or nothing.
llvm::StringRef findPassWithOutsideEffects(llvm::StringRef pipeline);

/// Gives a reproducer its own pipeline. One that could write a file or start a program is only
/// named in the note, since opening a file must do neither.
void adoptReproducer(ModuleSource &module);

/// Has a reproducer run no pass, as its own are not ours. False if there is nothing to give up.
bool abandonReproducer(ModuleSource &module);

} // namespace passlens
