// A crash reproducer is a module that names the pipeline that failed on it.
#pragma once

#include "core/sources/Source.h"

namespace passlens {

/// The pipeline that `source` names, if it is a reproducer. Passes can write files and start
/// programs, so this is run only when the user asks for it.
std::optional<std::string> findReproducerPipeline(const Source &source);

/// The note for step 0 of a reproducer that was only opened.
std::string describeReproducer(llvm::StringRef pipeline);

/// The remedy for a reproducer whose passes are not ours.
constexpr llvm::StringLiteral kHowToReplayElsewhere =
    "If passlens lacks its passes, run 'passlens -- YOUR-OPT FILE --run-reproducer'.";

} // namespace passlens
